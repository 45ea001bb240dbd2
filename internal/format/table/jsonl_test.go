package table

import (
	"strings"
	"testing"

	"github.com/reqsift/reqsift/dataset"
)

func jsonlCases() []textCase {
	const invalid = `: each line must be one whole object, such as {"text": "..."}`
	return []textCase{
		{"numbers and booleans", `{"id":1.10,"text":"a","label":true}` + "\r\n\n" + `{"label":0,"text":"b","id":12345678901234567890}`, "1.10:a=requirement / 12345678901234567890:b=information", ""},
		{"odd labels", `{"text":"a","label":null}` + "\n" + `{"text":"b","label":{"x":[1]}}` + "\n" + `{"text":"c","label":0.5}`, "a / b / c=0.5", ""},
		{"escapes", "\uFEFF" + `{"te\u0078t":"\"ä\"\r\n\ud83d"}`, "\"ä\"\n\uFFFD", ""},
		{"missing text", `{"id":1,"text":"a"}` + "\n{}\n", "1:a / ", "line 2: no text"},
		{"other names", `{"Body":"The pump shall stop.","Type":"Info"}`, "The pump shall stop.=information", `text from "Body", label from "Type"`},
		{"array", `[{"text":"a"}]`, "line 1: not valid JSON Lines after byte 1" + invalid, ""},
		{"cut short", `{"text":"a"}` + "\n" + `{"text":"b`, "line 2: not valid JSON Lines after byte 7" + invalid, ""},
		{"two on a line", `{"text":"a"}{"text":"b"}`, "line 1: not valid JSON Lines after byte 12" + invalid, ""},
		{"empty", "\n", "", ""},
	}
}

func TestReadJSONL(t *testing.T) { checkCases(t, ReadJSONL, jsonlCases()) }

func TestKeyThatComesLate(t *testing.T) {
	file := strings.Repeat(`{"text":"a"}`+"\n", 2*sampleRows) + `{"text":"b","label":"req"}`
	if got := readText(ReadJSONL, file).String(); !strings.HasSuffix(got, "a / b=requirement") {
		t.Errorf("got ...%s", got[len(got)-30:])
	}
}

func TestOwnRecords(t *testing.T) {
	const record = `{"source":"a.docx","document":"Pump","id":"7","location":"page 2","block":3,"kind":"list-item","text":"Stop.",` +
		`"label":"requirement","probability":0.9,"output_difference":2,"given_label":"information","reasons":[{"text":"Stop"}]}`
	got := readText(ReadJSONL, record)
	want := dataset.Element{ID: "7", Text: "Stop.", Block: 3, Kind: dataset.ListItem, Given: dataset.Requirement, Location: dataset.Location{Line: 1}}
	if got.err != nil || got.docs[0].Name != "Pump" || got.elements()[0] != want {
		t.Errorf("got %+v, %v", got.elements(), got.err)
	}
}
