// Package desk answers the page's requests to import and advise. It is no API.
package desk

import (
	"encoding/json"
	"errors"
	"iter"

	"regroup/core/advise"
	"regroup/core/importer"
	"regroup/core/incident"
)

// Desk works on one incident at a time. It searches only while it is asked to go on, so the page
// cancels by not asking.
type Desk struct {
	next func() (incident.Response, bool)
	stop func()
}

// Answer takes an incident.Request and returns an incident.Response, both as JSON. It panics on a
// request that is no JSON, which only a bug in the page could send.
func (d *Desk) Answer(data []byte) []byte {
	var request incident.Request
	if err := json.Unmarshal(data, &request); err != nil {
		panic(err)
	}
	if len(request.Files) > 0 || d.next == nil {
		if d.stop != nil {
			d.stop()
		}
		d.next, d.stop = iter.Pull(responses(request))
	}
	response, _ := d.next() // After the last, it is empty.
	data, err := json.Marshal(response)
	if err != nil {
		panic(err)
	}
	return data
}

func responses(request incident.Request) iter.Seq[incident.Response] {
	return func(send func(incident.Response) bool) {
		result, err := importer.Import(request.Files, request.Answers)
		if refusal, ok := errors.AsType[incident.Text](err); ok {
			send(incident.Response{Refusal: &refusal})
			return
		}
		if !send(incident.Response{Reading: &result.Reading, Scenario: result.Scenario}) {
			return
		}
		advice, err := advise.Advise(result.Scenario, result.Styles, func(p incident.Progress) bool {
			return send(incident.Response{Progress: p})
		})
		if err == nil { // An import is valid, so the search can only have been cancelled.
			send(incident.Response{Advice: advice})
		}
	}
}
