// A search is too short to follow changes in the number of cores, and watching
// for them costs start-up time.
//go:debug updatemaxprocs=0

// Command u16find is grep for text in whatever encoding it is stored.
package main

import (
	"os"

	"github.com/u16find/u16find/internal/cli"
)

func main() {
	os.Exit(cli.Run(cli.Process{Args: os.Args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, LookupEnv: os.LookupEnv}))
}
