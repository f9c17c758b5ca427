// Looks up figures that are already in the page, and computes none.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

for (const explorer of all(".explorer")) {
  const steps = JSON.parse(explorer.querySelector("script").textContent);
  const slider = explorer.querySelector("[type=range]");
  const cursors = all("[data-chart]", explorer).map((figure) => {
    const cursor = document.createElementNS("http://www.w3.org/2000/svg", "path");
    cursor.setAttribute("class", "cursor");
    figure.querySelector("svg").append(cursor);
    return { cursor, ...figure.dataset };
  });
  slider.oninput = () => {
    const step = steps[slider.value];
    slider.setAttribute("aria-valuetext", step.texts.cutoff);
    for (const cell of all("[data-shows]", explorer)) cell.textContent = step.texts[cell.dataset.shows];
    for (const { cursor, chart, top } of cursors) {
      const shape = chart === "roc" ? "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" : `V${top}`;
      cursor.setAttribute("d", `M${step[chart]}${shape}`);
    }
  };
  for (const box of all("[type=checkbox]", explorer)) {
    const line = explorer.querySelector(`[data-chart=rates] [id$="-line-${box.value}"]`);
    box.onchange = () => (line.style.display = box.checked ? "" : "none");
    box.onchange();
  }
  slider.oninput();
  explorer.hidden = false;
}

function addButton(block, words, action) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: words });
  button.setAttribute("aria-label", `${words}: ${block.id.replace("-", " ")}`);
  button.onclick = async () => {
    button.textContent = await action(block).then(() => "Done", () => "The browser refused");
    setTimeout(() => (button.textContent = words), 2000);
  };
  block.prepend(button);
}

async function saveChart(figure) {
  const svg = figure.querySelector("svg").cloneNode(true);
  svg.prepend(document.getElementById("fonts").cloneNode(true));
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(svg));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 4 * image.width, height: 4 * image.height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${figure.id}.png` }).click();
}

function copyTable(block) {
  const copy = document.createElement("table");
  const lines = all("tr", block).map((row) => {
    const line = copy.insertRow();
    for (const cell of row.cells) {
      const text = cell.innerText.trim().replace(/\n+(.*)/, " ($1)").replaceAll("−", "-");
      // A spreadsheet would run a label such as =HYPERLINK(...).
      line.insertCell().textContent = cell.matches(".number, .interval") ? text : text.replace(/^[=+@-]/, "'$&");
    }
    return [...line.cells].map((cell) => cell.textContent).join("\t");
  });
  const blob = (type, text) => ({ [type]: new Blob([text], { type }) });
  return navigator.clipboard.write([
    new ClipboardItem({ ...blob("text/plain", lines.join("\n")), ...blob("text/html", copy.outerHTML) }),
  ]);
}

for (const figure of all(".figure[id]")) addButton(figure, "Save", saveChart);
for (const table of all(".table")) addButton(table, "Copy", async (block) => copyTable(block));
