import { OPTIONAL_PROPERTIES } from "../../catalog/errors.js";
import { builder } from "../builder.js";
import { required } from "../nodes.js";
import { ErrorRef } from "../refs.js";

const POINTS = 20;
/** For the throttle, a page counts as so many items of a list. */
const ITEMS = 8;

builder.objectField(ErrorRef, "markdown", (t) =>
  t.string({
    description:
      "Its page as Markdown, for a ticket, a chat or a language model. The record's own text is escaped, so it never becomes markup.",
    extensions: { cost: { points: POINTS }, columns: OPTIONAL_PROPERTIES },
    resolve: async ({ id }, _args, context, { schema }) => {
      await context.throttle?.turnFor(ITEMS);
      return required(context.markdownOf(id, schema, context));
    },
  }),
);
