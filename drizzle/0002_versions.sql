CREATE TABLE "index_versions" (
	"name" text PRIMARY KEY NOT NULL,
	"version" integer NOT NULL
);
--> statement-breakpoint
INSERT INTO "index_versions" ("name", "version") VALUES ('search', 1), ('match', 1), ('edge', 1);
--> statement-breakpoint
ALTER TABLE "errgraph_migrations" ADD COLUMN "compatible" boolean NOT NULL DEFAULT false;
--> statement-breakpoint
-- A server from before this migration checks no version when it writes, and could spoil a newer index.
CREATE FUNCTION "refuse_older_writer"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	RAISE 'The database is newer than this errgraph, and was left untouched. Upgrade errgraph.';
END $$;
--> statement-breakpoint
CREATE TRIGGER "refuse_older_writer" BEFORE UPDATE OF "last_error_key" ON "graph_state" FOR EACH ROW
WHEN (current_setting('errgraph.checks_versions', true) IS DISTINCT FROM 'on')
EXECUTE FUNCTION "refuse_older_writer"();
