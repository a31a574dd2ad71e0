package roster

import (
	"cmp"
	"slices"
	"strings"

	"grader/grader/table"
	"grader/internal/words"
)

// A Role is what a column holds.
type Role int

const (
	UnknownColumn Role = iota
	IDColumn
	StudentColumn // an id or a name; the cells tell which
	NameColumn
	FirstNameColumn
	LastNameColumn
	TimeColumn
	DateColumn
	ExamColumn
	RepositoryColumn
	TeamColumn
)

func roleOf(heading string) Role {
	switch words.Plain(heading) {
	case "id", "ids", "studentid", "studentnumber", "studentno", "studentnum", "studentcode", "sid", "uid", "uin", "netid",
		"userid", "user", "username", "login", "loginid", "loginname", "account", "idnumber", "identifier",
		"sisuserid", "sisloginid", "sisid", "integrationid", "email", "emailaddress", "mail", "studentemail",
		"matric", "matricno", "matricnumber", "matriculationnumber", "rollno", "rollnumber", "regno", "registrationnumber",
		"candidatenumber", "folder", "matrikelnummer", "idnummer", "emailadresse", "anmeldename", "identifiant",
		"numerodidentification", "identificador", "numerodeid", "matricula", "matricola", "studentnummer",
		"orgdefinedid", "rosteridentifier", "github", "githubusername", "githublogin", "githubhandle":
		return IDColumn
	case "student", "students", "candidate":
		return StudentColumn
	case "name", "fullname", "studentname", "displayname", "vollstandigername", "nomcomplet", "nombrecompleto", "nomecompleto", "naam":
		return NameColumn
	case "firstname", "first", "givenname", "givennames", "forename", "vorname", "prenom", "nombre", "nome", "voornaam":
		return FirstNameColumn
	case "lastname", "last", "surname", "familyname", "nachname", "nom", "nomdefamille", "apellido", "apellidos", "cognome", "achternaam":
		return LastNameColumn
	case "time", "timestamp", "stamp", "datetime", "dateandtime", "when", "submitted", "submittedat", "submittedon",
		"submissiontime", "timesubmitted", "submittime", "received", "receivedat", "handedin", "createdat", "lastmodifiedsubmission",
		"submissiontimestamp", "uhrzeit", "zeit", "heure", "hora", "ora", "tijd":
		return TimeColumn
	case "date", "day", "submissiondate", "datesubmitted", "datum", "fecha", "data":
		return DateColumn
	case "exam", "paper", "file", "filename":
		return ExamColumn
	case "studentrepositoryname":
		return RepositoryColumn
	case "groupname":
		return TeamColumn
	}
	return UnknownColumn
}

// A Sheet is a table whose headings have been found.
type Sheet struct {
	*table.Table
	// Heading has no cells if none was recognised.
	Heading table.Row
	Body    []table.Row
	Roles   []Role
}

// headed finds the headings under any title: of the first rows, the one with
// the most names that are known.
func headed(t *table.Table) Sheet {
	const searched = 30
	s := Sheet{Table: t, Body: t.Rows, Roles: make([]Role, t.Width())}
	most := 0
	for i, row := range t.Rows[:min(len(t.Rows), searched)] {
		roles, known := make([]Role, len(s.Roles)), 0
		for column, cell := range row.Cells {
			if roles[column] = roleOf(cell); roles[column] != UnknownColumn {
				known++
			}
		}
		namesStudents := slices.ContainsFunc(roles, func(r Role) bool { return r >= IDColumn && r <= LastNameColumn })
		if known > most && (namesStudents || known > 1) || known == 1 && most == 1 && slices.Contains(roles, IDColumn) {
			s.Heading, s.Body, s.Roles, most = row, t.Rows[i+1:], roles, known
		}
	}
	// Headings come again where lists have been joined, and a total is nobody.
	s.Body = slices.DeleteFunc(slices.Clone(s.Body), func(row table.Row) bool {
		return slices.Equal(row.Cells, s.Heading.Cells) ||
			slices.Contains([]string{"Total", "TOTAL", "Totals", "Average", "Mean"}, strings.TrimSuffix(cmp.Or(row.Cells...), ":"))
	})
	return s
}

// Column returns the first column with a role, or -1.
func (s Sheet) Column(r Role) int { return slices.Index(s.Roles, r) }

// Mostly reports whether more than half of a column's cells that hold anything pass.
func (s Sheet) Mostly(column int, pass func(cell string) bool) bool {
	balance := 0
	for _, row := range s.Body {
		switch cell := row.Cell(column); {
		case cell == "":
		case pass(cell):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

func looksLikeName(cell string) bool {
	return strings.ContainsAny(cell, " ,") && !strings.ContainsAny(cell, "0123456789")
}
