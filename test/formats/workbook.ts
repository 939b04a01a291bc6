import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const escaped = (text) => text.replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A Date gets the date format, and a number none. */
function cellXml(value, place) {
  if (value === null || value === "") return "";
  if (value instanceof Date)
    return `<c r="${place}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === "number") return `<c r="${place}"><v>${value.toPrecision(17)}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`;
}

function rowsXml(rows) {
  const cells = (row, number) =>
    row.map((value, at) => cellXml(value, `${String.fromCharCode(65 + at)}${number}`));
  return rows.map((row, at) => `<row r="${at + 1}">${cells(row, at + 1).join("")}</row>`).join("");
}

/** An .xlsx file. Each sheet is a list of rows, or the XML of its rows. */
export function workbookOf(sheets) {
  const each = (toXml) => Object.keys(sheets).map(toXml).join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => `<Relationship Id="s${at}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${at}.xml"/>`)}<Relationship Id="styles" Type="${RELATIONS}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  for (const [at, rows] of Object.values(sheets).entries()) {
    const xml = Array.isArray(rows) ? rowsXml(rows) : rows;
    files[`xl/worksheets/sheet${at}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${xml}</sheetData></worksheet>`;
  }
  const bytes = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(bytes), { level: 1 }));
}
