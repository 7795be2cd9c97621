package gate_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/munjigi/munjigi/fixtures"
	"github.com/munjigi/munjigi/internal/gate"
)

// A runtime answers with another worker's id and a later expiry date. The
// failure says where, and holds neither value.
func ExampleGate_Judge() {
	file, err := fixtures.FS.ReadFile("runtime/" + gate.ContractVersion + "/analyze-review-required.json")
	if err != nil {
		log.Fatal(err)
	}
	exchange, err := gate.ParseExchange(file)
	if err != nil {
		log.Fatal(err)
	}
	tamper := strings.NewReplacer(`"workerRef": "3`, `"workerRef": "9`, "2027-07-15", "2028-07-15")
	exchange.Response = []byte(tamper.Replace(string(exchange.Response)))

	failure, err := gate.Embedded().Judge(exchange)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gate.Verdict(failure))
	for _, violation := range failure.Violations {
		fmt.Println(violation)
	}
	// Output:
	// reject:UNEXPECTED_WORKER_REFERENCE
	// analysis.worker at response/candidates/0/workerRef
	// analysis.value-unchanged at response/candidates/0/extractedSlots/stay_expiry_date
}
