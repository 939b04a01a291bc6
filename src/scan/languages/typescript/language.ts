import type { Language } from "../../engine/describe/language.js";
import { assign, each, firstChild, IGNORED, lastChild } from "../../engine/describe/shapes.js";
import { javascript } from "../javascript/language.js";

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts", ".tsx"],
  grammars: [
    {
      file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm",
      copyright: "2017 Max Brunsfeld",
      fits: (file) => file.endsWith("x"),
    },
    { file: "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm", copyright: "2017 Max Brunsfeld" },
  ],
  shapes: {
    ...javascript.shapes,
    ...each("as_expression satisfies_expression non_null_expression", firstChild),
    type_assertion: lastChild,
    ...each("public_field_definition enum_assignment", (node) =>
      assign(node.field("name"), node.field("value")),
    ),
    ...each("enum_declaration internal_module", (node) => ({
      kind: "class",
      name: node.field("name")?.text,
      parents: [],
    })),
    ...each(
      "interface_declaration type_alias_declaration type_annotation ambient_declaration",
      () => IGNORED,
    ),
  },
};
