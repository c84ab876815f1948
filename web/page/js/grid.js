// A small grid to type data into. The first row holds the names.
import { byId, element, refill } from "./dom.js";
import { textBox } from "./fields.js";
import { LARGEST_GRID, work } from "./state.js";

const FEWEST_ROWS = 6;
const MOVES = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
const table = byId("grid");
const cellAt = (row, column) => byId(`cell-${row}-${column}`);
const placeOf = (input) => input.id.split("-").slice(1).map(Number);
const width = () => Math.max(1, ...work.problem.grid.map((row) => row.length));

export function drawGrid() {
  const rows = Math.min(Math.max(work.problem.grid.length + 1, FEWEST_ROWS), LARGEST_GRID.rows);
  const [head, ...body] = Array.from({ length: rows }, (_, row) => drawRow(row));
  refill(table, element("thead", {}, head), element("tbody", {}, ...body));
  byId("add-column").hidden = width() >= LARGEST_GRID.columns;
}

function drawRow(row) {
  const cells = Array.from({ length: width() }, (_, column) => {
    const label = row ? `Row ${row}, column ${column + 1}` : `Name of column ${column + 1}`;
    const value = work.problem.grid[row]?.[column] ?? "";
    return element("td", {}, textBox(`cell-${row}-${column}`, value, { "aria-label": label, enterkeyhint: "next" }));
  });
  return element("tr", {}, row ? element("th", { scope: "row" }, `${row}`) : element("td"), ...cells);
}

function put(row, column, value) {
  const { grid } = work.problem;
  while (grid.length <= row) grid.push([]);
  while (grid[row].length <= column) grid[row].push("");
  grid[row][column] = value;
}

/** `overflow` takes pasted text that the grid has no room for. */
export function watchGrid(changed, overflow) {
  table.addEventListener("input", ({ target }) => {
    const [row, column] = placeOf(target);
    put(row, column, target.value);
    if (!cellAt(row + 1, 0) && row + 1 < LARGEST_GRID.rows) table.tBodies[0].append(drawRow(row + 1));
  });
  table.addEventListener("keydown", (event) => {
    if (!MOVES[event.key] || event.isComposing) return;
    event.preventDefault();
    const [row, column] = placeOf(event.target);
    const next = cellAt(row + MOVES[event.key], column);
    next?.focus();
    next?.select();
  });
  table.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const [top, left] = placeOf(event.target);
    const lines = text.replace(/\r?\n$/, "").split(/\r?\n/, LARGEST_GRID.rows + 1);
    const rows = lines.map((line) => line.split("\t", LARGEST_GRID.columns + 1));
    if (top + rows.length > LARGEST_GRID.rows || rows.some((row) => left + row.length > LARGEST_GRID.columns)) {
      return overflow(text);
    }
    rows.forEach((row, down) => row.forEach((value, across) => put(top + down, left + across, value)));
    drawGrid();
    changed();
  });
  byId("add-column").addEventListener("click", () => {
    const column = width();
    put(0, column, `x${column}`);
    drawGrid();
    cellAt(0, column).focus();
    cellAt(0, column).select();
    changed();
  });
}
