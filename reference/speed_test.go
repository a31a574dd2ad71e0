package reference_test

import (
	"strings"
	"testing"

	"grader/reference"
)

func eachPaperBenchmark(b *testing.B, benchmark func(b *testing.B, p reference.Paper)) {
	for _, p := range papers() {
		b.Run(p.Name, func(b *testing.B) { benchmark(b, p) })
	}
}

func BenchmarkPapers(b *testing.B) {
	for b.Loop() {
		papers()
	}
}

func BenchmarkGenerate50(b *testing.B) {
	eachPaperBenchmark(b, func(b *testing.B, p reference.Paper) {
		for seed := uint64(0); b.Loop(); seed++ {
			if _, err := p.Generate(seed, 50, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkGenerate10000(b *testing.B) {
	eachPaperBenchmark(b, func(b *testing.B, p reference.Paper) {
		for b.Loop() {
			if _, err := p.Generate(1, 10_000, nil); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkSuite(b *testing.B) {
	eachPaperBenchmark(b, func(b *testing.B, p reference.Paper) {
		inputs, outputs := suite(b, p, 100), map[string]string{}
		for _, input := range inputs {
			outputs[input] = solve(b, p.Solve, input)
		}
		over := func(name string, work func(input string)) {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					for _, input := range inputs {
						work(input)
					}
				}
			})
		}
		over("solve", func(input string) { solve(b, p.Solve, input) })
		over("judge", func(input string) { p.Judge(input, outputs[input]) })
		over("reaches", func(input string) { p.Reaches(input) })
		over("shrink", func(input string) { p.Shrink(input, 400, func(string) bool { return false }) })
	})
}

func BenchmarkEndlessOutput(b *testing.B) {
	eachPaperBenchmark(b, func(b *testing.B, p reference.Paper) {
		for _, c := range [][2]string{
			{"answer", solve(b, p.Solve, p.Sample)},
			{"attempt", "\nAttempting to place the word LO at coordinates (3, 7) vertically.\nUnsuccessful.\n"},
			{"debug", "now checking i = 3, j = 4\n"},
			{"square", ". "},
			{"line", ".\n"},
		} {
			output := strings.Repeat(c[1], 1_500_000/len(c[1]))
			b.Run("judge-"+c[0], func(b *testing.B) {
				for b.Loop() {
					p.Judge(p.Sample, output)
				}
			})
			b.Run("parse-"+c[0], func(b *testing.B) {
				for b.Loop() {
					p.Parse(output)
				}
			})
		}
	})
}
