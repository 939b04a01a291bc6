// What the text of a cell means for each field of a record.
import { type FieldKind, kindOfField, type RecordField } from "../record/error-record.js";
import { InvalidValue } from "../record/fields.js";
import { parseJson } from "./json.js";
import { readSpreadsheetDate } from "./spreadsheet-dates.js";

/** `1,234`, `1 234` and `1.234`, which as a decimal would be no whole number. `1.000` can be either. */
const GROUPED_DIGITS = /^[1-9]\d{0,2}(?:[,.'’\s]\d{3})+$/;
const ONE_OR_A_THOUSAND = /^\d{1,3}[.,]000$/;
const ZERO_DECIMALS = /[.,]0{1,2}$/;

function readWholeNumber(cell: string): string | InvalidValue {
  const text = cell.trim().replace(ZERO_DECIMALS, "");
  if (ONE_OR_A_THOUSAND.test(text)) {
    const digits = text.replace(/\D/, "");
    return new InvalidValue(
      `"${text}" can mean ${digits} or ${digits.slice(0, -3)}; write it with digits only`,
    );
  }
  return GROUPED_DIGITS.test(text) ? text.replace(/\D/g, "") : text;
}

function listSplitAt(separator: RegExp): (cell: string) => unknown {
  return (cell) => {
    const list = cell.trimStart().startsWith("[") ? parseJson(cell) : null;
    if (Array.isArray(list)) return list;
    if (/^\s*\[\s*["'“]/.test(cell)) {
      return new InvalidValue(
        "starts like a JSON list but is not one; mend its quotes, or write one item a line",
      );
    }
    return cell.split(separator).map((item) => item.trim());
  };
}

const READERS: Record<FieldKind, (cell: string) => unknown> = {
  text: (cell) => cell,
  integer: readWholeNumber,
  date: readSpreadsheetDate,
  texts: listSplitAt(/[\r\n]/),
  names: listSplitAt(/[\r\n,;|]/),
};

/** The value that JSON would have for this field, or an InvalidValue. Code and prose stay as they are. */
export function readCell(field: RecordField, cell: string): unknown {
  return READERS[kindOfField(field)](cell);
}
