package lms

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"grader/grader/table"
)

// A role is what a column holds.
type role int

const (
	unknownColumn role = iota
	idColumn
	studentColumn // an id or a name; the cells tell which
	nameColumn
	firstNameColumn
	lastNameColumn
	timeColumn
	dateColumn
	examColumn
)

// plain is s in lower case, without accents, spaces or punctuation.
func plain(s string) string { return squash(norm.NFD.String(s)) }

func roleOf(heading string) role {
	switch plain(heading) {
	case "id", "ids", "studentid", "studentnumber", "studentno", "studentnum", "studentcode", "sid", "uid", "uin", "netid",
		"userid", "user", "username", "login", "loginid", "loginname", "account", "idnumber", "identifier",
		"sisuserid", "sisloginid", "sisid", "integrationid", "email", "emailaddress", "mail", "studentemail",
		"matric", "matricno", "matricnumber", "matriculationnumber", "rollno", "rollnumber", "regno", "registrationnumber",
		"candidatenumber", "folder", "matrikelnummer", "idnummer", "emailadresse", "anmeldename", "identifiant",
		"numerodidentification", "identificador", "numerodeid", "matricula", "matricola", "studentnummer":
		return idColumn
	case "student", "students", "candidate":
		return studentColumn
	case "name", "fullname", "studentname", "displayname", "vollstandigername", "nomcomplet", "nombrecompleto", "nomecompleto", "naam":
		return nameColumn
	case "firstname", "first", "givenname", "givennames", "forename", "vorname", "prenom", "nombre", "nome", "voornaam":
		return firstNameColumn
	case "lastname", "last", "surname", "familyname", "nachname", "nom", "nomdefamille", "apellido", "apellidos", "cognome", "achternaam":
		return lastNameColumn
	case "time", "timestamp", "stamp", "datetime", "dateandtime", "when", "submitted", "submittedat", "submittedon",
		"submissiontime", "timesubmitted", "submittime", "received", "receivedat", "handedin", "createdat", "lastmodifiedsubmission":
		return timeColumn
	case "date", "day", "submissiondate", "datesubmitted":
		return dateColumn
	case "exam", "paper", "file", "filename":
		return examColumn
	}
	return unknownColumn
}

// A sheet is a table whose headings have been found.
type sheet struct {
	*table.Table
	// heading has no cells if none was recognised.
	heading table.Row
	body    []table.Row
	roles   []role
}

// headed finds the headings under any title: of the first rows, the one with
// the most names that are known.
func headed(t *table.Table) sheet {
	const searched = 30
	s := sheet{Table: t, body: t.Rows, roles: make([]role, t.Width())}
	most := 0
	for i, row := range t.Rows[:min(len(t.Rows), searched)] {
		roles, known := make([]role, len(s.roles)), 0
		for column, cell := range row.Cells {
			if roles[column] = roleOf(cell); roles[column] != unknownColumn {
				known++
			}
		}
		namesStudents := slices.ContainsFunc(roles, func(r role) bool { return r >= idColumn && r <= lastNameColumn })
		if known > most && (namesStudents || known > 1) || known == 1 && most == 1 && slices.Contains(roles, idColumn) {
			s.heading, s.body, s.roles, most = row, t.Rows[i+1:], roles, known
		}
	}
	// Headings come again where lists have been joined, and a total is nobody.
	s.body = slices.DeleteFunc(slices.Clone(s.body), func(row table.Row) bool {
		return slices.Equal(row.Cells, s.heading.Cells) ||
			slices.Contains([]string{"Total", "TOTAL", "Totals", "Average", "Mean"}, strings.TrimSuffix(cmp.Or(row.Cells...), ":"))
	})
	return s
}

func (s sheet) column(r role) int { return slices.Index(s.roles, r) }

// mostly reports whether more than half of a column's cells that hold anything pass.
func (s sheet) mostly(column int, pass func(cell string) bool) bool {
	balance := 0
	for _, row := range s.body {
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
