"use strict";
// Sorts, filters and pages the table. Only the lines that are shown are in the document, so that it stays quick.
(() => {
  const {rows, positions, linesShown} = JSON.parse(document.getElementById("data").textContent);
  const table = document.getElementById("table");
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  let order = rows.map((_, index) => index);
  let matching = order;
  let first = 0;

  function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  // A cell sorts by its numbers, so {4,9} comes before {4,11}. Words come after numbers, and empty cells last.
  function keyOf(text) {
    const numbers = text.match(/-?\d+(\.\d+)?/g);
    return numbers ? numbers.map(Number) : text;
  }

  function compareKeys(a, b) {
    if (Array.isArray(a) !== Array.isArray(b)) return Array.isArray(a) ? -1 : 1;
    if (!Array.isArray(a)) return a < b ? -1 : a > b ? 1 : 0;
    for (let index = 0; index < a.length && index < b.length; ++index) {
      if (a[index] !== b[index]) return a[index] - b[index];
    }
    return a.length - b.length;
  }

  function sortBy(column) {
    const sign = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keys = rows.map(row => keyOf(row[column]));
    order.sort((a, b) => (keys[a] === "") - (keys[b] === "") || sign * compareKeys(keys[a], keys[b]));
    filter();
  }

  // A number matches as a whole, so 11 finds {4,11} and not {4,111}. So do P and N. Anything else is sought as text.
  function testFor(written) {
    const text = written.replace(/\s+/g, "").toLowerCase();
    const comparison = text.match(/^(<=|>=|<|>|=)(-?\d+(\.\d+)?)$/);
    if (comparison) {
      const [, sign, bound] = comparison;
      return cell => cell !== "" && ((sign.includes("<") && +cell < +bound) || (sign.includes(">") && +cell > +bound) ||
                                     (sign.includes("=") && +cell === +bound));
    }
    if (text === "p" || text === "n") return cell => cell === text.toUpperCase();
    if (!/^-?\d+(,\d+)*$/.test(text)) return cell => cell.replace(/ /g, "").toLowerCase().includes(text);
    const whole = new RegExp(`(^|[^-.\\d])${text}($|[^.\\d])`);
    return cell => whole.test(cell);
  }

  function filter() {
    const tests = columnFilters.flatMap((input, column) => {
      const test = testFor(input.value);
      return input.value.trim() === "" ? [] : [row => test(row[column])];
    });
    const anywhere = testFor(search.value);
    if (search.value.trim() !== "") tests.push(row => row.some(anywhere));
    matching = order.filter(index => tests.every(test => test(rows[index])));
    show(0);
  }

  // The least member in each residue class of the multiplicity, or Infinity where there is none.
  function leastMembers(generators) {
    const modulus = generators[0];
    const least = Array.from({length: modulus}, (_, residue) => (residue === 0 ? 0 : Infinity));
    for (let round = 0; round < modulus; ++round) {
      for (const member of least.filter(Number.isFinite)) {
        for (const generator of generators) {
          const residue = (member + generator) % modulus;
          least[residue] = Math.min(least[residue], member + generator);
        }
      }
    }
    return least;
  }

  function drawResidueGrid(parent, [generators, winningMoves]) {
    const mostColumns = 64, mostLines = 40;
    const modulus = generators[0] ?? 0;
    if (modulus < 2 || modulus > mostColumns) {
      parent.textContent = `A residue grid needs a least number from 2 to ${mostColumns}.`;
      return;
    }
    const least = leastMembers(generators);
    const isFinite = least.every(Number.isFinite);
    const lines = Math.floor(Math.max(...least.filter(Number.isFinite)) / modulus) + (isFinite ? 0 : 3);
    const marks = winningMoves.length > 0 ? "; winning moves are dark" : "";
    add(parent, "p", {className: "note", textContent: `Legal moves of {${generators}} mod ${modulus}${marks}`});
    const grid = add(parent, "table");
    for (let line = 0; line < Math.min(lines, mostLines); ++line) {
      const tr = grid.insertRow();
      least.forEach((member, residue) => {
        const number = line * modulus + residue;
        add(tr, "td", {textContent: number < member ? number : "·", className: winningMoves.includes(number) ? "wins" : ""});
      });
    }
    if (!isFinite || lines > mostLines) add(grid.insertRow(), "td", {textContent: "and so on", colSpan: modulus});
  }

  function toggleGrid(tr, index) {
    const opens = tr.getAttribute("aria-expanded") === "false";
    tr.setAttribute("aria-expanded", opens);
    if (!opens) return tr.nextElementSibling.remove();
    const cell = add(body.insertRow(tr.sectionRowIndex + 1), "td", {colSpan: headings.length});
    drawResidueGrid(add(cell, "div", {className: "residues"}), positions[index]);
  }

  // Tab stops at one row, and the arrows go from there.
  function makeChoosable(tr, index) {
    tr.tabIndex = body.rows.length === 1 ? 0 : -1;
    tr.setAttribute("aria-expanded", false);
    tr.onclick = () => toggleGrid(tr, index);
    tr.onkeydown = event => {
      const all = [...body.querySelectorAll("tr[aria-expanded]")];
      const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
      if (step === undefined && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      step === undefined ? toggleGrid(tr, index) : all[all.indexOf(tr) + step]?.focus();
    };
  }

  function show(wanted) {
    const lastPage = Math.max(Math.ceil(matching.length / linesShown) - 1, 0) * linesShown;
    first = Math.max(0, Math.min(wanted, lastPage));
    body.replaceChildren();
    for (const index of matching.slice(first, first + linesShown)) {
      const tr = body.insertRow();
      rows[index].forEach((text, column) => add(tr, "td", {textContent: text, className: headings[column].className}));
      if (positions.length > 0) makeChoosable(tr, index);
    }
    const count = number => number.toLocaleString("en");
    const whole = matching.length < rows.length ? ` that match, out of ${count(rows.length)}` : "";
    status.textContent = matching.length === 0 ? `No row matches, out of ${count(rows.length)}` :
      `Rows ${count(first + 1)} to ${count(first + body.rows.length)} of ${count(matching.length)}${whole}`;
    for (const button of pageButtons) button.hidden = matching.length <= linesShown;
  }

  const top = document.createElement("div");
  table.parentElement.before(top);
  const hint = "Choose a heading to sort. A filter takes text, a number, or a bound such as >= 10.";
  add(top, "p", {className: "note", textContent: hint + (positions.length > 0 ? " Choose a row to see its legal moves." : "")});
  const controls = add(top, "div", {className: "controls"});
  const search = add(controls, "input", {type: "search", placeholder: "Filter all columns", ariaLabel: "Filter all columns", oninput: filter});
  const pageButtons = Object.entries({First: -Infinity, Previous: -linesShown, Next: linesShown, Last: Infinity}).map(
    ([name, step]) => add(controls, "button", {textContent: name, onclick: () => show(first + step)}));
  const status = add(controls, "span", {id: "status"});
  status.setAttribute("role", "status");

  const filterRow = table.tHead.insertRow();
  const columnFilters = headings.map((heading, column) => {
    const name = heading.textContent;
    heading.replaceChildren();
    add(heading, "button", {textContent: name});
    heading.onclick = () => sortBy(column);
    return add(filterRow.insertCell(), "input", {type: "text", size: 1, ariaLabel: `Filter by ${name}`, oninput: filter});
  });
  show(0);
})();
