// Command u16find is grep for text in whatever encoding it is stored.
package main

import (
	"os"

	"github.com/u16find/u16find/internal/cli"
)

func main() {
	os.Exit(cli.Run(cli.Process{Args: os.Args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, LookupEnv: os.LookupEnv}))
}
