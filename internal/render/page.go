// Package render shows results, as HTML and in the terminal. It knows nothing of
// any paper's game, and touches no file.
package render

import (
	"bytes"
	"embed"
	"html/template"
	"sync"

	"grader/grader/result"
	"grader/grader/text"
)

//go:embed assets
var assets embed.FS

// templates are parsed on first use, which most commands never make.
var templates = sync.OnceValue(func() *template.Template {
	asset := func(name string) string {
		content, _ := assets.ReadFile("assets/" + name)
		return string(content)
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func(name string) template.CSS { return template.CSS(asset(name)) },
		"script": func(name string) template.JS { return template.JS(asset(name)) },
		"plain":  func(q result.Quoted) string { return text.Line(string(q)) },
		"count":  text.Count, "status": StatusLabel, "verdict": verdictLabel, "sign": verdictSign,
		"diff": diffHTML, "boards": boardsHTML, "numbered": numberedHTML, "legend": legend, "provisional": Provisional,
		"rules": rulesLabel, "digit": digit, "editable": Editable, "when": when, "caseLabel": caseLabel, "place": result.Place,
	}).ParseFS(assets, "assets/*.html"))
})

// PageStart opens every page. The comment that it starts ends with its line.
const PageStart = "<!doctype html>\n<!-- Written by grader."

func execute[T any](name string, data T) ([]byte, error) {
	out := bytes.NewBufferString(PageStart + " -->\n")
	err := templates().ExecuteTemplate(out, name, data)
	return out.Bytes(), err
}
