// Go's runtime takes its random numbers from ProcessPrng, which Wine 8 lacks.
// This library supplies it, from the older RtlGenRandom.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length)
{
	return length <= MAXDWORD && SystemFunction036(buffer, (ULONG)length);
}
