package lint

import (
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const promised = "scripts/lint/testdata/api.txt"

var (
	promise = flag.Bool("promise", false, "add what the public packages now export to "+promised)
	public  = []string{"regroup/core/assign", "regroup/core/partition", "regroup/core/scenario", "regroup/core/sim"}
)

func TestThePromisedAPIIsThere(t *testing.T) {
	now, lines := exported(t), strings.FieldsFunc(source(t, promised), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range lines {
		if !slices.Contains(now, line) {
			t.Errorf("gone or changed: %s", line)
		}
	}
	if *promise {
		lines = append(lines, now...)
		slices.Sort(lines)
		if err := os.WriteFile(checkout+promised, []byte(strings.Join(slices.Compact(lines), "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryOtherPackageSaysThatItIsNoAPI(t *testing.T) {
	for _, line := range list(t, nil, "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}} {{.Dir}}{{end}}`, "./...") {
		pkg, dir, _ := strings.Cut(line, " ")
		if strings.Contains(pkg, "/internal/") || slices.Contains(public, pkg) {
			continue
		}
		says := func(file string) bool {
			data, _ := os.ReadFile(dir + "/" + file)
			return regexp.MustCompile(`no[\s/]+API`).Match(data)
		}
		if !slices.ContainsFunc(list(t, nil, "-f", `{{join .GoFiles "\n"}}`, pkg), says) {
			t.Errorf("%s is neither public nor internal, and its doc comment does not say that it is no API", pkg)
		}
	}
}

// exported has a line for each constant, function, type, field and method of the public packages.
func exported(t *testing.T) (lines []string) {
	t.Helper()
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(pkg string) (io.ReadCloser, error) {
		return os.Open(list(t, nil, "-export", "-f", "{{.Export}}", pkg)[0])
	})
	for _, path := range public {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(pkg.Name()+"."+name, object)...)
			}
		}
	}
	return lines
}

func describe(name string, object types.Object) []string {
	mayRise := strings.HasPrefix(name, "scenario.Max") || name == "scenario.Version"
	if constant, ok := object.(*types.Const); ok && !mayRise {
		return []string{name + " " + typeName(object.Type()) + " = " + constant.Val().ExactString()}
	}
	if _, ok := object.(*types.TypeName); !ok {
		return []string{name + " " + typeName(object.Type())}
	}
	lines := []string{name + " type " + typeName(object.Type().Underlying())}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines[0] = name + " type struct"
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(name+"."+field.Name()+" "+typeName(field.Type())+" "+fields.Tag(i)))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+typeName(method.Type()))
		}
	}
	return lines
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
