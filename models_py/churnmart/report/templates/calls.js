// Makes each call list searchable, sortable and downloadable. Users' text only ever becomes text nodes.
const DataTable = jQuery.fn.dataTable;

const element = (tag, properties = {}, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

const text = (value) => element("bdi", { className: /\S{33}/.test(value) ? "long" : "" }, value);

// As common/spreadsheet.py: a spreadsheet would run such a cell as a formula.
const harmless = (cell) => (typeof cell === "string" && /^([=@\t\r]|[-+](?![\d ().-]*$))/.test(cell) ? `'${cell}` : cell);

function makeTable(section, columns) {
  const grid = section.querySelector(".grid");
  grid.replaceChildren();
  return new DataTable(grid, {
    data: columns[0].values.map((_, row) => [row]),
    columns: columns.map(({ title, kind, values, shown }) => ({
      title: DataTable.util.escapeHtml(title),
      className: kind,
      visible: kind !== "attribute",
      searchable: values.some((value) => typeof value === "string"),
      data: 0,
      render: (row, purpose) => (purpose === "display" ? text((shown ?? values)[row] ?? "") : (values[row] ?? "")),
      createdCell: (cell) => (cell.dataset.label = title),
    })),
    autoWidth: false,
    lengthMenu: [10, 25, 100, 500],
    layout: { topStart: "search", topEnd: "pageLength" },
    language: { search: "", searchPlaceholder: "Search", lengthMenu: "_MENU_ a page", info: "_START_ to _END_ of _TOTAL_" },
  });
}

// A choice of values for a category, and two bounds for a number.
function makeFilter(table, { title, values }, place) {
  const apply = (isKept) => table.search.fixed(`column ${place}`, isKept && ((_, [row]) => isKept(values[row]))).draw();
  const known = [...new Set(values)];
  let controls;
  if (known.length > 12 && known.some((value) => typeof value === "number")) {
    const within = (value) => !(value < controls[0].valueAsNumber || value > controls[1].valueAsNumber);
    const oninput = () => apply(controls.some((input) => input.value) ? (value) => value !== null && within(value) : null);
    controls = ["from", "to"].map((placeholder) => element("input", { type: "number", step: "any", placeholder, oninput }));
  } else {
    known.sort((one, other) => String(one).localeCompare(String(other), undefined, { numeric: true }));
    const onchange = ({ target }) => apply(target.selectedIndex ? (value) => value === known[target.selectedIndex - 1] : null);
    controls = [element("select", { onchange }, ...["All", ...known].map((value) => new Option(value ?? "(not known)")))];
  }
  const filter = element("label", { className: "filter" }, text(title), ...controls);
  table.column(place).visible(true);
  return filter;
}

function download(table, columns) {
  const shown = columns.filter((_, place) => table.column(place).visible());
  const rows = table.rows({ search: "applied", order: "applied" }).data().toArray();
  const lines = [shown.map(({ title }) => title), ...rows.map(([row]) => shown.map(({ values }) => values[row]))];
  const quoted = (cell) => `"${String(harmless(cell) ?? "").replaceAll('"', '""').replaceAll("\n", "; ")}"`;
  const file = new Blob(["\ufeff", ...lines.map((line) => `${line.map(quoted)}\r\n`)], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "call_list.csv" }).click();
}

for (const section of document.querySelectorAll(".calls")) {
  const columns = JSON.parse(section.querySelector("script").textContent);
  const table = makeTable(section, columns);
  const options = columns.flatMap(({ title, kind }, place) => (["rank", "why"].includes(kind) || place === 1 ? [] : [new Option(title, place)]));
  const picker = element("select", { className: "picker", ariaLabel: "Narrow by" }, new Option("Narrow by…"), ...options);
  picker.onchange = () => {
    picker.before(makeFilter(table, columns[picker.value], Number(picker.value)));
    picker.selectedOptions[0].remove();
    picker.selectedIndex = 0;
  };
  const button = element("button", { onclick: () => download(table, columns) }, "Download these rows");
  section.querySelector(".filters").append(picker, button);
}
