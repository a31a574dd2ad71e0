const table = document.querySelector("#students table");
const body = table.tBodies[0];
const rows = [...body.rows];
const search = document.querySelector("#search");
const headings = [...table.tHead.rows[0].cells];
const panes = [...document.querySelectorAll(".long")];

// These letters are not an accent on a plain one, so Unicode does not take them apart.
const plain = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

// Searching ignores letter case, accents and punctuation.
function fold(text) {
  return text.toLowerCase().normalize("NFKD").replace(/[\p{M}\p{Cf}'’ʼ`´]/gu, "").replace(/./gu, c => plain[c] ?? c).replace(/[,;]/g, " ");
}

// A number is looked for in ids and names alone, since marks and notes are full of them.
const texts = new Map(rows.map(row => {
  const textOf = cells => fold(cells.map(cell => cell.textContent).join(" "));
  const cells = [...row.cells].filter(cell => !cell.matches(".number, .figures"));
  return [row, { all: textOf(cells), who: textOf(cells.slice(0, headings.findIndex(h => h.textContent === "Exam"))) }];
}));

function filter() {
  const words = fold(search.value).split(/\s+/);
  for (const row of rows) row.hidden = !words.every(word => texts.get(row)[/^[\d.]+$/.test(word) ? "who" : "all"].includes(word));
  document.querySelector("#shown").textContent = search.value && `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
}

const collator = new Intl.Collator(undefined, { numeric: true });
function sort(heading, direction) {
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = direction;
  const keys = new Map(rows.map(row => [row, row.cells[heading.cellIndex].textContent]));
  // No mark sorts below zero.
  const number = row => Number.isNaN(parseFloat(keys.get(row))) ? -1 : parseFloat(keys.get(row));
  const numeric = heading.classList.contains("number");
  const sign = direction === "ascending" ? 1 : -1;
  rows.sort((a, b) => sign * (numeric ? number(a) - number(b) : collator.compare(keys.get(a), keys.get(b))));
  body.replaceChildren();
  body.append(...rows);
}

// A page that is opened from disk is loaded afresh on Back, but keeps its entry in the history.
function remember() {
  const column = headings.findIndex(heading => heading.ariaSort);
  history.replaceState({ search: search.value, column, direction: headings[column]?.ariaSort, tops: panes.map(pane => pane.scrollTop) }, "");
}

search.addEventListener("input", filter);
search.addEventListener("change", remember);
document.addEventListener("click", event => {
  const heading = event.target.closest("#students th");
  if (heading) sort(heading, heading.ariaSort === "ascending" ? "descending" : "ascending");
  remember();
});

if (history.state) {
  const { column, direction, tops } = history.state;
  search.value = history.state.search;
  filter();
  if (column >= 0) sort(headings[column], direction);
  panes.forEach((pane, i) => { pane.scrollTop = tops[i]; });
}
