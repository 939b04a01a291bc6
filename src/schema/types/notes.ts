import { notesOf } from "../../catalog/notes.js";
import type { Note } from "../../record/curation.js";
import { builder } from "../builder.js";
import { defineFieldLoader } from "../loader.js";
import { ErrorRef } from "../refs.js";

const NoteRef = builder.objectRef<Note>("Note").implement({
  description: "What a user wrote about an error. No import changes it.",
  fields: (t) => ({
    id: t.exposeID("id", { description: "What `removeNote` takes." }),
    text: t.exposeString("text", { description: "Plain text, never HTML." }),
    url: t.exposeString("url", {
      nullable: true,
      description: "An http or https address that goes with it, such as a runbook's.",
    }),
    author: t.exposeString("author", {
      description: "The name of the key, or the subject of the token, that wrote it.",
    }),
    byAgent: t.exposeBoolean("byAgent", { description: "Whether a coding agent wrote it." }),
    createdAt: t.expose("createdAt", { type: "DateTime", description: "When it was written." }),
  }),
});

const loadNotes = defineFieldLoader<string, null, Note[]>(notesOf);

builder.objectField(ErrorRef, "notes", (t) =>
  t.field({
    type: [NoteRef],
    description: "What users wrote about it, oldest first.",
    extensions: { cost: { items: 1 } },
    resolve: (error, _args, context) => loadNotes(context, error.id, null),
  }),
);
