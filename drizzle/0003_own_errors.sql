ALTER TYPE "public"."origin" ADD VALUE 'scan' BEFORE 'starter';--> statement-breakpoint
CREATE TABLE "redirects" (
	"address" text COLLATE "C" PRIMARY KEY NOT NULL,
	"error_id" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "scanned_errors" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"repo_name" text COLLATE "C" NOT NULL,
	"analyzed_at" timestamp(3) with time zone,
	"content_hash" text NOT NULL,
	"message" text NOT NULL,
	"error_code" text,
	"error_class" text,
	"owners" text[] NOT NULL,
	"record" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sites" (
	"scanned_id" text COLLATE "C" NOT NULL,
	"position" smallint NOT NULL,
	"error_id" text COLLATE "C" NOT NULL,
	"file_path" text COLLATE "C" NOT NULL,
	"line_number" integer NOT NULL,
	"function" text,
	"condition" text,
	"url" text,
	CONSTRAINT "sites_scanned_id_position_pk" PRIMARY KEY("scanned_id","position")
);
--> statement-breakpoint
ALTER TABLE "family_aliases" ADD COLUMN "by_article" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "errors" ADD COLUMN "owners" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "articles" ADD COLUMN "aliases" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "sites" ADD CONSTRAINT "sites_scanned_id_scanned_errors_id_fk" FOREIGN KEY ("scanned_id") REFERENCES "public"."scanned_errors"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "redirects_error" ON "redirects" USING btree ("error_id");--> statement-breakpoint
CREATE INDEX "scanned_errors_repo" ON "scanned_errors" USING btree ("repo_name");--> statement-breakpoint
CREATE INDEX "sites_error" ON "sites" USING btree ("error_id");--> statement-breakpoint
CREATE INDEX "errors_owners" ON "errors" USING gin ("owners") WHERE owners <> '{}';