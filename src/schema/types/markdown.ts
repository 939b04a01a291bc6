import { OPTIONAL_PROPERTIES } from "../../catalog/errors.js";
import { builder } from "../builder.js";
import { required } from "../nodes.js";
import { ErrorRef } from "../refs.js";

/** A page takes about as long as so many items of a list. */
const POINTS = 20;

builder.objectField(ErrorRef, "markdown", (t) =>
  t.string({
    description:
      "Its page as Markdown, for a ticket, a chat or a language model. The record's own text is escaped, so it never becomes markup.",
    extensions: { cost: { points: POINTS }, columns: OPTIONAL_PROPERTIES },
    resolve: async ({ id }, _args, context, { schema }) => {
      await context.throttle?.turnFor(POINTS);
      return required(context.markdownOf(id, schema, context));
    },
  }),
);
