ALTER TYPE "public"."origin" ADD VALUE 'scan' BEFORE 'starter';--> statement-breakpoint
CREATE TABLE "audit_entries" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"time" timestamp(3) with time zone NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"target" text COLLATE "C" NOT NULL,
	"other_target" text COLLATE "C",
	"before" text,
	"after" text
);
--> statement-breakpoint
CREATE TABLE "family_severities" (
	"family_key" integer NOT NULL,
	"severity" "severity" NOT NULL,
	"error_count" integer NOT NULL,
	"repo_count" integer NOT NULL,
	CONSTRAINT "family_severities_family_key_severity_pk" PRIMARY KEY("family_key","severity")
);
--> statement-breakpoint
CREATE TABLE "repo_classes" (
	"repo_key" integer NOT NULL,
	"severity" "severity" NOT NULL,
	"error_count" integer NOT NULL,
	"error_class" text
);
--> statement-breakpoint
CREATE TABLE "repo_dates" (
	"repo_key" integer NOT NULL,
	"severity" "severity" NOT NULL,
	"error_count" integer NOT NULL,
	"analyzed_at" timestamp(3) with time zone,
	"content_changed_at" timestamp(3) with time zone
);
--> statement-breakpoint
CREATE TABLE "tag_severities" (
	"tag_key" integer NOT NULL,
	"severity" "severity" NOT NULL,
	"error_count" integer NOT NULL,
	"repo_count" integer NOT NULL,
	CONSTRAINT "tag_severities_tag_key_severity_pk" PRIMARY KEY("tag_key","severity")
);
--> statement-breakpoint
CREATE TABLE "error_edits" (
	"error_id" text COLLATE "C" NOT NULL,
	"field" text COLLATE "C" NOT NULL,
	"value" text,
	"author" text NOT NULL,
	"by_agent" boolean NOT NULL,
	"edited_at" timestamp(3) with time zone NOT NULL,
	CONSTRAINT "error_edits_error_id_field_pk" PRIMARY KEY("error_id","field")
);
--> statement-breakpoint
CREATE TABLE "explanations" (
	"error_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"model" text NOT NULL,
	"written_at" timestamp(3) with time zone NOT NULL,
	"code_hash" text,
	"prose" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "failed_explanations" (
	"error_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"model" text NOT NULL,
	"code_hash" text,
	"failed_at" timestamp(3) with time zone NOT NULL,
	"was_answered" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "redirects" (
	"address" text COLLATE "C" PRIMARY KEY NOT NULL,
	"error_id" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "scanned_errors" (
	"id" text COLLATE "C" NOT NULL,
	"release_key" integer NOT NULL,
	"repo_name" text COLLATE "C" NOT NULL,
	"analyzed_at" timestamp(3) with time zone,
	"content_hash" text NOT NULL,
	"message" text NOT NULL,
	"error_code" text,
	"error_class" text,
	"owners" text[] NOT NULL,
	"record" text NOT NULL,
	CONSTRAINT "scanned_errors_id_release_key_pk" PRIMARY KEY("id","release_key")
);
--> statement-breakpoint
CREATE TABLE "sites" (
	"scanned_id" text COLLATE "C" NOT NULL,
	"release_key" integer NOT NULL,
	"position" smallint NOT NULL,
	"error_id" text COLLATE "C" NOT NULL,
	"file_path" text COLLATE "C" NOT NULL,
	"line_number" integer NOT NULL,
	"function" text,
	"condition" text,
	"url" text,
	"owners" text[] NOT NULL,
	CONSTRAINT "sites_scanned_id_release_key_position_pk" PRIMARY KEY("scanned_id","release_key","position")
);
--> statement-breakpoint
CREATE TABLE "common_terms" (
	"term" text PRIMARY KEY NOT NULL,
	"error_count" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "dependencies" (
	"service_key" integer NOT NULL,
	"release_key" integer NOT NULL,
	"direct" boolean NOT NULL,
	"development" boolean NOT NULL,
	CONSTRAINT "dependencies_service_key_release_key_pk" PRIMARY KEY("service_key","release_key")
);
--> statement-breakpoint
CREATE TABLE "packages" (
	"key" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "packages_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"purl" text COLLATE "C" NOT NULL,
	"ecosystem" text NOT NULL,
	"name" text NOT NULL,
	"repo_name" text COLLATE "C" NOT NULL,
	CONSTRAINT "packages_purl" UNIQUE("purl")
);
--> statement-breakpoint
CREATE TABLE "releases" (
	"key" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "releases_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"package_key" integer NOT NULL,
	"scanned" boolean DEFAULT false NOT NULL,
	"purl" text COLLATE "C" NOT NULL,
	"version" text NOT NULL,
	"repo_name" text COLLATE "C",
	"error_keys" integer[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "releases_purl" UNIQUE("purl")
);
--> statement-breakpoint
CREATE TABLE "services" (
	"key" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "services_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text NOT NULL,
	"folded_name" text COLLATE "C" NOT NULL,
	"repo_name" text COLLATE "C",
	"folder" text DEFAULT '' NOT NULL,
	CONSTRAINT "services_folded_name" UNIQUE("folded_name")
);
--> statement-breakpoint
CREATE TABLE "recorded_logs" (
	"service" text COLLATE "C" NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"first_line_digest" text COLLATE "C" NOT NULL,
	"bytes" integer NOT NULL,
	"recorded_at" timestamp(3) with time zone NOT NULL,
	CONSTRAINT "recorded_logs_service_digest_pk" PRIMARY KEY("service","digest")
);
--> statement-breakpoint
CREATE TABLE "sightings" (
	"hours" smallint NOT NULL,
	"start" timestamp(3) with time zone NOT NULL,
	"service" text COLLATE "C" NOT NULL,
	"error_id" text COLLATE "C" NOT NULL,
	"count" integer NOT NULL,
	CONSTRAINT "sightings_hours_start_service_error_id_pk" PRIMARY KEY("hours","start","service","error_id")
);
--> statement-breakpoint
ALTER TABLE "family_aliases" ADD COLUMN "by_article" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "notes" ADD COLUMN "by_agent" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "error_details" ADD COLUMN "unedited" text;--> statement-breakpoint
ALTER TABLE "errors" ADD COLUMN "added_at" timestamp(3) with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "errors" ADD COLUMN "owners" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "articles" ADD COLUMN "aliases" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "articles" ADD COLUMN "own_slug" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "pending_relations" ADD COLUMN "queued_by" bigint DEFAULT txid_current();--> statement-breakpoint
ALTER TABLE "search_documents" ADD COLUMN "neighbours" "bytea" DEFAULT '\xff' NOT NULL;--> statement-breakpoint
ALTER TABLE "schedules" ADD COLUMN "succeeded_at" timestamp(3) with time zone;--> statement-breakpoint
ALTER TABLE "family_severities" ADD CONSTRAINT "family_severities_family_key_families_key_fk" FOREIGN KEY ("family_key") REFERENCES "public"."families"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "repo_classes" ADD CONSTRAINT "repo_classes_repo_key_repos_key_fk" FOREIGN KEY ("repo_key") REFERENCES "public"."repos"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "repo_dates" ADD CONSTRAINT "repo_dates_repo_key_repos_key_fk" FOREIGN KEY ("repo_key") REFERENCES "public"."repos"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tag_severities" ADD CONSTRAINT "tag_severities_tag_key_tags_key_fk" FOREIGN KEY ("tag_key") REFERENCES "public"."tags"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sites" ADD CONSTRAINT "sites_scanned" FOREIGN KEY ("scanned_id","release_key") REFERENCES "public"."scanned_errors"("id","release_key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dependencies" ADD CONSTRAINT "dependencies_service_key_services_key_fk" FOREIGN KEY ("service_key") REFERENCES "public"."services"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dependencies" ADD CONSTRAINT "dependencies_release_key_releases_key_fk" FOREIGN KEY ("release_key") REFERENCES "public"."releases"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "releases" ADD CONSTRAINT "releases_package_key_packages_key_fk" FOREIGN KEY ("package_key") REFERENCES "public"."packages"("key") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_entries_time" ON "audit_entries" USING btree ("time","id");--> statement-breakpoint
CREATE INDEX "audit_entries_target" ON "audit_entries" USING btree ("target");--> statement-breakpoint
CREATE INDEX "audit_entries_other_target" ON "audit_entries" USING btree ("other_target") WHERE other_target is not null;--> statement-breakpoint
CREATE INDEX "audit_entries_logs" ON "audit_entries" USING btree ("time") WHERE action = 'recordLog';--> statement-breakpoint
CREATE INDEX "repo_classes_repo" ON "repo_classes" USING btree ("repo_key");--> statement-breakpoint
CREATE INDEX "repo_classes_class" ON "repo_classes" USING btree ("error_class","repo_key","severity","error_count");--> statement-breakpoint
CREATE INDEX "repo_dates_repo" ON "repo_dates" USING btree ("repo_key");--> statement-breakpoint
CREATE INDEX "redirects_error" ON "redirects" USING btree ("error_id");--> statement-breakpoint
CREATE INDEX "scanned_errors_repo" ON "scanned_errors" USING btree ("repo_name");--> statement-breakpoint
CREATE INDEX "scanned_errors_release" ON "scanned_errors" USING btree ("release_key");--> statement-breakpoint
CREATE INDEX "sites_error" ON "sites" USING btree ("error_id","release_key");--> statement-breakpoint
CREATE INDEX "sites_release" ON "sites" USING btree ("release_key");--> statement-breakpoint
CREATE INDEX "dependencies_release" ON "dependencies" USING btree ("release_key","service_key");--> statement-breakpoint
CREATE INDEX "packages_repo" ON "packages" USING btree ("repo_name");--> statement-breakpoint
CREATE INDEX "releases_package" ON "releases" USING btree ("package_key");--> statement-breakpoint
CREATE INDEX "releases_repo" ON "releases" USING btree ("repo_name");--> statement-breakpoint
CREATE INDEX "recorded_logs_first_line" ON "recorded_logs" USING btree ("first_line_digest","recorded_at");--> statement-breakpoint
CREATE INDEX "recorded_logs_time" ON "recorded_logs" USING btree ("recorded_at");--> statement-breakpoint
CREATE INDEX "sightings_error" ON "sightings" USING btree ("error_id","hours","start");--> statement-breakpoint
CREATE INDEX "error_details_undocumented" ON "error_details" USING btree ("error_key") WHERE documentation is null;--> statement-breakpoint
CREATE INDEX "errors_owners" ON "errors" USING gin ("owners") WHERE owners <> '{}';--> statement-breakpoint
CREATE INDEX "articles_own_slug" ON "articles" USING btree ("own_slug");--> statement-breakpoint
ALTER TABLE "dataset_files" DROP COLUMN "newest_analyzed_at";