// What net/http gives for ?a=first&a=last.
package main

import (
	"fmt"
	"net/http/httptest"
)

func main() {
	fmt.Println(httptest.NewRequest("GET", "/?a=first&a=last", nil).FormValue("a"))
}
