package csource

import (
	"strings"
	"testing"
	"unicode"
)

func TestFunctionsFitByTheirTypes(t *testing.T) {
	asked := Functions("/* int no(void); */ typedef int (*f)(int); int x = g(1);\nint count(const char *s, struct node *list, size_t);")
	if len(asked) != 1 || asked[0].Defined || asked[0].Line != 2 {
		t.Fatalf("found %+v", asked)
	}
	for source, fits := range map[string]bool{
		"int count(char text[], struct node *n, size_t size) { if (x) { } }": true,
		"long count(char *s, struct node *n, size_t size) {}":                false,
		"int count(char s, struct node *n, size_t size) {}":                  false,
		"int count(char *s, struct node *n) {}":                              false,
	} {
		if own := Functions(source); len(own) != 1 || !own[0].Defined || asked[0].Fits(own[0]) != fits {
			t.Errorf("%s: %+v", source, own)
		}
	}
}

func FuzzFunctions(f *testing.F) {
	f.Add("#include \"a.h\"\nint f(int a[], char *);int main(){")
	f.Fuzz(func(t *testing.T, source string) {
		for _, function := range Functions(source) {
			if !strings.Contains(function.Header, function.Name) && !strings.ContainsFunc(function.Name, unicode.IsSpace) {
				t.Errorf("%+v", function)
			}
		}
		Includes(source)
	})
}
