// Reads links with net/url. The format is described in programs.py.
package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"net/url"
	"os"
	"runtime"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	fmt.Fprintln(out, runtime.Version()[2:])
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		text, err := hex.DecodeString(lines.Text())
		if err != nil {
			panic(err)
		}
		if link, err := url.Parse(string(text)); err != nil {
			fmt.Fprintln(out, "!")
		} else {
			fmt.Fprintf(out, "%x,%x,%x,%x\n", link.Hostname(), link.Port(), link.User.Username(), link.EscapedPath())
		}
	}
}
