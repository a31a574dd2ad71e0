const table = document.querySelector("#students table");
const body = table.tBodies[0];
const rows = [...body.rows];
const search = document.querySelector("#search");
const texts = new Map(rows.map(row => [row, fold([...row.cells].map(cell => cell.textContent).join(" "))]));

// Searching ignores letter case and accents.
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

search.addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/);
  for (const row of rows) row.hidden = !words.every(word => texts.get(row).includes(word));
  document.querySelector("#shown").textContent = `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
});

const collator = new Intl.Collator(undefined, { numeric: true });
for (const button of table.tHead.querySelectorAll("button")) {
  const heading = button.parentElement;
  const numeric = heading.classList.contains("number");
  button.addEventListener("click", () => {
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    const keys = new Map(rows.map(row => [row, row.cells[heading.cellIndex].textContent]));
    // No mark sorts below zero.
    const number = row => Number.isNaN(parseFloat(keys.get(row))) ? -1 : parseFloat(keys.get(row));
    rows.sort((a, b) => direction * (numeric ? number(a) - number(b) : collator.compare(keys.get(a), keys.get(b))));
    body.replaceChildren();
    body.append(...rows);
  });
}
