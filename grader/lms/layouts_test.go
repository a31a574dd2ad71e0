package lms

import (
	"strings"
	"testing"
)

const gradescopeList = `---
submission_1:
  :submitters:
  - :name: Student A
    :sid: 0429
    :email: a@example.edu
  :created_at: 2007-11-14 01:41:07.000000000 Z
---
submission_2:
  :submitters:
  - :name: Student B
    :email: b@example.edu
  :created_at: 2007-11-14 01:46:00.000000000 Z
  :history:
  - :created_at: 2007-11-14 01:30:00.000000000 Z
submission_3:
  :submitters:
  - {":name": Student C, ":sid": "3"}
  - {":name": Student D, ":sid": "4"}
  :created_at: 2007-11-14 01:45:59.900000000 Z
`

func TestLayouts(t *testing.T) {
	huge := strings.Repeat("x", MaxSourceBytes)
	for _, test := range []struct {
		name, layout   string
		files          files
		want, unmarked []string
	}{
		{
			name: "either exam or both", layout: "folders",
			files:    files{"a/scrabble.c": "A", "a/checkers.c": "A2", "b/pe/src/scrabble.c": "B", "c/": "", "d/scrabble.c": "", "e/notes.txt": ""},
			want:     []string{"checkers a: A2", "scrabble a: A", "scrabble b: B", "scrabble c: +absent", "scrabble d: ", "scrabble e: +absent"},
			unmarked: []string{"e/notes.txt"},
		},
		{
			name: "litter and a wrapping folder", layout: "folders",
			files: files{
				"PE 2007/a/scrabble.c": "A", "PE 2007/a/scrabble.c~": "", "PE 2007/a/._scrabble.c": "", "PE 2007/b/scrabble.c": "B",
				"PE 2007/.git/x/scrabble.c": "", "PE 2007/.git/HEAD": "", "__MACOSX/PE 2007/a/._scrabble.c": "", ".DS_Store": "",
			},
			want:     []string{"scrabble a: A", "scrabble b: B"},
			unmarked: []string{".DS_Store", "PE 2007/.git", "PE 2007/a/._scrabble.c", "PE 2007/a/scrabble.c~", "__MACOSX"},
		},
		{
			name: "ids stay text", layout: "folders",
			files: files{"0429/scrabble.c": "1", "1e5/scrabble.c": "2", "no/scrabble.c": "3", "=1+1/scrabble.c": "4", "É, a b/scrabble.c": "5", "test/scrabble.c": "6"},
			want:  []string{"scrabble 0429: 1", "scrabble 1e5: 2", "scrabble =1+1: 4", "scrabble no: 3", "scrabble test: 6", "scrabble É, a b: 5"},
		},
		{name: "one student", files: files{"a/scrabble.c": "A"}, want: []string{"scrabble a: A"}},
		{name: "one student, nested", files: files{"a/src/scrabble.c": "A", "a/docs/": ""}, want: []string{"scrabble a: A"}},
		{name: "one student, wrapped", files: files{"submissions/a/scrabble.c": "A"}, want: []string{"scrabble a: A"}},
		{name: "one student, misnamed", files: files{"a/mine.c": "A"}, want: []string{"scrabble a: A +misnamed"}},
		{name: "a student's own folder, misnamed", files: files{"mine.c": "A"}, want: []string{"scrabble pe: A +misnamed"}},
		{name: "a student's own folder, nested", files: files{"src/scrabble.c": "A"}, want: []string{"scrabble pe: A"}},
		{name: "a name like Canvas's", files: files{"scrabble.c": "A", "t_1_2_in.txt": ""}, want: []string{"scrabble pe: A"}, unmarked: []string{"t_1_2_in.txt"}},
		{name: "common words as ids", files: files{"test1/scrabble.c": "A", "test2/scrabble.c": "B"}, want: []string{"scrabble test1: A", "scrabble test2: B"}},
		{name: "one student, absent", files: files{"a/": ""}, want: []string{"scrabble a: +absent"}},
		{name: "one submitter", files: files{"a/x/scrabble.c": "A", "a/y/": "", "b/": ""}, want: []string{"scrabble a: A", "scrabble b: +absent"}},
		{
			name:  "a student's own folder",
			files: files{"scrabble.c": "A", "board.c": "", "old/scrabble.c": "A"},
			want:  []string{"scrabble pe: A"}, unmarked: []string{"board.c", "old/scrabble.c"},
		},
		{
			name:  "a stray file in the class",
			files: files{"scrabble.c": "model", "a/scrabble.c": "A", "link": linkTo + "a"},
			want:  []string{"scrabble a: A"}, unmarked: []string{"link", "scrabble.c"},
		},
		{
			name:  "a folder per exam",
			files: files{"scrabble/a/scrabble.c": "A", "checkers/a/checkers.c": "A2", "checkers/b/checkers.c": "B"},
			want:  []string{"checkers a: A2", "checkers b: B", "scrabble a: A"},
		},
		{
			name:  "a folder per group",
			files: files{"T1/a/scrabble.c": "A", "T1/b/scrabble.c": "B", "T2/c/scrabble.c": "C", "T2/d/": ""},
			want:  []string{"scrabble a: A", "scrabble b: B", "scrabble c: C", "scrabble d: +absent"},
		},
		{
			name:  "the same folders in each student's",
			files: files{"a/one/scrabble.c": "A", "a/two/checkers.c": "A2", "b/one/scrabble.c": "B", "b/two/checkers.c": "B2"},
			want:  []string{"checkers a: A2", "checkers b: B2", "scrabble a: A", "scrabble b: B"},
		},
		{
			name: "an archive per student",
			files: files{
				"a.zip": files{"a/scrabble.c": "A", "a/a.out": ""}.zip(t), "b.tar.gz": files{"scrabble.c": huge}.tarGz(t),
				"c.zip": "PK broken", "d/work.ZIP": files{"inner.zip": files{"scrabble.c": "D"}.zip(t)}.zip(t), "e.rar": "Rar!",
				"f/broken.zip": "", "f/Scrabble.c": "F", "g.zip": files{"../a/scrabble.c": "G", `dir\checkers.c`: "G2"}.zip(t),
			},
			want: []string{
				"checkers g: G2", "scrabble a: A", "scrabble b: " + huge[:40], "scrabble c: +unusable", "scrabble d: D",
				"scrabble e: +unusable", "scrabble f: F +misnamed +doubt",
			},
			unmarked: []string{"a.zip/a/a.out", "f/broken.zip", "g.zip/../a/scrabble.c"},
		},
		{
			name:  "flat",
			files: files{"0429.c": `"moves1.txt"`, "b_scrabble.c": "B", "scrabble-c.c": "C", "d.c": "D"},
			want:  []string{`checkers 0429: "moves1.txt"`, "scrabble b: B", "scrabble c: C", "scrabble d: D +doubt"},
		},
		{
			name: "wrong names",
			files: files{
				"a/Scrabble.c": "A", "b/checker.c": "B", "c/scrabble.c.txt": "C", "d/main.c": `"moves1.txt"`, "d/other.c": "", "e/scrabble.cpp": "E",
				"f/main.c": "F", "g/scrabble.c": "G", "g/helper.c": `"moves1.txt"`, "h/scrabble.c": "H", "h/Checkers.c": "H2",
				"i/scrabble.txt": "main(){}", "j/scrabble.txt": "0 0 1 a", "k/my_checkers_2.c": "K",
			},
			want: []string{
				"checkers b: B +misnamed", `checkers d: "moves1.txt" +misnamed`, "checkers h: H2 +misnamed", "checkers k: K +misnamed",
				"scrabble a: A +misnamed", "scrabble c: C +misnamed", "scrabble e: E +misnamed", "scrabble f: F +misnamed",
				"scrabble g: G", "scrabble h: H", "scrabble i: main(){} +misnamed", "scrabble j: +absent",
			},
			unmarked: []string{"d/other.c", "g/helper.c", "j/scrabble.txt"},
		},
		{
			name:     "two candidates",
			files:    files{"a/scrabble.c": "A", "a/old/scrabble.c": "A0", "b/x.c": "B", "b/y.c": "B0", "c/scrabble.c": "C", "c/scrable.c": "C0"},
			want:     []string{"scrabble a: A +doubt", "scrabble b: B +misnamed +doubt", "scrabble c: C"},
			unmarked: []string{"a/old/scrabble.c", "b/y.c", "c/scrable.c"},
		},
		{
			name:     "unusable",
			files:    files{"a/scrabble.c/": "", "b/scrabble.c": linkTo + "../d/scrabble.c", "c/scrabble.c": huge + "x", "d/scrabble.c": huge, "e/dir": linkTo + "../d"},
			want:     []string{"scrabble a: +unusable", "scrabble b: +unusable", "scrabble c: +unusable", "scrabble d: " + huge[:40], "scrabble e: +absent"},
			unmarked: []string{"e/dir"},
		},
		{
			name: "Canvas", layout: "canvas",
			files: files{
				"studenta_48213_9917702_scrabble.c": "A", "studentb_LATE_48277_9917850_scrabble-2.c": "B",
				"studentc_48355_9918004_scrabble-3f2b8c1e-5d4a-4e7b-9c10-2a6f0d8e7b41.c": "C", "studentd_48402_text.html": "",
				"anon_x7Kq2_9918101_scrabble.c": "X", "LATE_anon_p0Zt9_9918122_scrabble.c": "P",
				"student_2_48500_9918200_scrabble.c": "E", "studentf_48501_9918201_20071234_scrabble.c": "F",
				"studentg_48502_9918202_scrabble.c": "G0", "studentg_48502_9918203_scrabble-1.c": "G",
				"studenth_48503_9918204_work.zip": files{"scrabble.c": "H"}.zip(t),
			},
			want: []string{
				"scrabble 48213: A", "scrabble 48277: B +late", "scrabble 48355: C", "scrabble 48402: +absent", "scrabble 48500: E",
				"scrabble 48501: F +misnamed", "scrabble 48502: G +doubt", "scrabble 48503: H", "scrabble p0Zt9: P +late", "scrabble x7Kq2: X",
			},
			unmarked: []string{"studentd_48402_text.html", "studentg_48502_9918202_scrabble.c"},
		},
		{
			name: "Moodle", layout: "moodle",
			files: files{
				"Student A_70412_assignsubmission_file/scrabble.c": "A", "Student_B_70413_assignsubmission_file_/pe/scrabble.c": "B",
				"Student C_70414_assignsubmission_file_scrabble.c": "C", "Student D_70415_assignsubmission_onlinetext/onlinetext.html": "",
			},
			want:     []string{"scrabble 70412: A", "scrabble 70413: B", "scrabble 70414: C", "scrabble 70415: +absent"},
			unmarked: []string{"Student D_70415_assignsubmission_onlinetext"},
		},
		{
			name: "Blackboard", layout: "blackboard",
			files: files{
				"PE_1_s_a_attempt_2007-11-14-09-30-00_scrabble.c": "A0", "PE_1_s_a_attempt_2007-11-14-09-45-59_scrabble.c": "A",
				"PE_1_s_a_attempt_2007-11-14-09-46-00_scrabble.c": "A2", "PE_1_s_a_attempt_2007-11-14-09-45-59.txt": "Name: Student A (s_a)\r\n",
				"PE_1_s_b_attempt_2007-11-14-09-46-00_scrabble.c": "B0", "PE_1_s_b_attempt_2007-11-14-09-50-00_scrabble.c": "B",
				"PE_1_s_c_attempt_2007-11-14-09-30-00_scrabble.c": "C", "PE_1_s_c_attempt_2007-11-14-09-40-00_main.c": "C2",
			},
			want: []string{"scrabble s_a: A", "scrabble s_b: B +late", "scrabble s_c: C +doubt"},
			unmarked: []string{
				"PE_1_s_a_attempt_2007-11-14-09-30-00_scrabble.c", "PE_1_s_a_attempt_2007-11-14-09-45-59.txt", "PE_1_s_a_attempt_2007-11-14-09-46-00_scrabble.c",
				"PE_1_s_b_attempt_2007-11-14-09-46-00_scrabble.c", "PE_1_s_c_attempt_2007-11-14-09-40-00_main.c",
			},
		},
		{
			name: "Blackboard in Dutch", layout: "blackboard",
			files: files{
				"PE_a_poging_2007-11-14-09-30-00_scrabble.c": "A", "PE_a_poging_2007-11-14-09-30-00.txt": "Naam: Student A (a)\n",
				"PE_b_poging_2007-11-14-09-46-00_scrabble.c": "B",
			},
			want:     []string{"scrabble a: A", "scrabble b: B +late"},
			unmarked: []string{"PE_a_poging_2007-11-14-09-30-00.txt"},
		},
		{
			name: "stamps after the user", layout: "folders",
			files: files{"PE_1_a_2007-11-14-09-30-00_scrabble.c": "A", "PE_1_b_2007-11-14-09-30-00_scrabble.c": "B"},
			want:  []string{"scrabble PE_1_a_2007-11-14-09-30-00: A", "scrabble PE_1_b_2007-11-14-09-30-00: B"},
		},
		{
			name:  "files named after people",
			files: files{"PE/scrabble - Student A.c": "A", "PE/scrabble - Student B.c": "B"},
			want:  []string{"scrabble Student A: A", "scrabble Student B: B"},
		},
		{
			name:  "copies are not people",
			files: files{"a/scrabble.c": "A", "a/scrabble - Kopie.c": "", "a/scrabble - Kopie (2).c": ""},
			want:  []string{"scrabble a: A"}, unmarked: []string{"a/scrabble - Kopie (2).c", "a/scrabble - Kopie.c"},
		},
		{
			name: "Gradescope", layout: "gradescope",
			files: files{
				"assignment_7_export/submission_metadata.yml": gradescopeList, "assignment_7_export/submission_1/scrabble.c": "A",
				"assignment_7_export/submission_2/scrabble.c": "B", "assignment_7_export/submission_3/scrabble.c": "C",
				"assignment_7_export/submission_9/scrabble.c": "Z",
			},
			want:     []string{"scrabble 0429: A", "scrabble 3: C +doubt", "scrabble 4: C +doubt", "scrabble b@example.edu: B +late +doubt", "scrabble submission_9: Z +doubt"},
			unmarked: []string{"assignment_7_export/submission_metadata.yml"},
		},
		{
			name: "desk", layout: "desk",
			files: files{
				"desk.yaml": "", ".lock": "", "scrabble/a/.draft/scrabble.c": "", "scrabble/c/.draft/scrabble.c": "",
				"scrabble/a/20071114T014559.900000000Z/scrabble.c": "A", "scrabble/a/20071114T014600.000000000Z/scrabble.c": "A2",
				"scrabble/b/20071114T014600.000000000Z/scrabble.c": "B", "checkers/b/20071114T020000.000000000Z/checkers.c": "B2",
			},
			want:     []string{"checkers b: B2", "scrabble a: A", "scrabble b: B +late"},
			unmarked: []string{"scrabble/a/20071114T014600.000000000Z/scrabble.c"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.files.inEveryForm(t, func(t *testing.T, path string) {
				class := opened(t, path, Options{Exams: timed(nil)})
				same(t, rows(class), test.want)
				same(t, unmarked(class), test.unmarked)
				if test.layout != "" {
					same(t, class.Layout, test.layout)
				}
			})
		})
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{
		"a_LATE_1_2_scrabble-2.c", "LATE_anon_x_2_a.c", "a_1_text.html", "A_1_assignsubmission_file_/scrabble.c",
		"PE_u_attempt_2007-11-14-09-41-07.txt", "PE_u_attempt_2007-11-14-09-41-07_scrabble.c", "a/../b\\scrabble.c", "\xff/İ_scrabble.c",
	} {
		f.Add(seed, "b/scrabble.c", gradescopeList)
	}
	f.Add("submission_metadata.yml", "submission_1/scrabble.c", gradescopeList)
	f.Fuzz(func(t *testing.T, first, second, content string) {
		if len(first)+len(second) > 1000 || strings.HasSuffix(first, "/") || strings.HasSuffix(second, "/") {
			t.Skip()
		}
		wellFormed(t, saved(t, "pe.zip", files{first: content, second: content}.zip(t)), Options{Exams: timed(nil)})
	})
}

func FuzzArchive(f *testing.F) {
	class := files{"a/scrabble.c": "A", "b.zip": files{"scrabble.c": "B"}.zip(f)}
	f.Add(class.zip(f))
	f.Add(class.tarGz(f))
	f.Fuzz(func(t *testing.T, archive string) {
		wellFormed(t, saved(t, "pe.zip", archive), Options{Exams: exams()})
	})
}
