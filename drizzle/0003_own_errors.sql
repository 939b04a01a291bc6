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
ALTER TABLE "errors" ADD COLUMN "owners" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "articles" ADD COLUMN "aliases" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "sites" ADD CONSTRAINT "sites_scanned_id_scanned_errors_id_fk" FOREIGN KEY ("scanned_id") REFERENCES "public"."scanned_errors"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "redirects_error" ON "redirects" USING btree ("error_id");--> statement-breakpoint
CREATE INDEX "scanned_errors_repo" ON "scanned_errors" USING btree ("repo_name");--> statement-breakpoint
CREATE INDEX "sites_error" ON "sites" USING btree ("error_id");--> statement-breakpoint
CREATE INDEX "recorded_logs_first_line" ON "recorded_logs" USING btree ("first_line_digest","recorded_at");--> statement-breakpoint
CREATE INDEX "recorded_logs_time" ON "recorded_logs" USING btree ("recorded_at");--> statement-breakpoint
CREATE INDEX "sightings_error" ON "sightings" USING btree ("error_id","hours","start");--> statement-breakpoint
CREATE INDEX "errors_owners" ON "errors" USING gin ("owners") WHERE owners <> '{}';