// Every label comes from a short list of ours. Nothing that a client chooses becomes one.
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Exchange } from "./exchange.js";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

export interface Metrics {
  record(exchange: Exchange, status: number, seconds: number): void;
  answer(): Promise<Response>;
}

/** In a registry of their own, and with no timer, so that a host application is left as it was. */
export function createMetrics(cacheBytes: () => number, lastSync?: () => number): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name, help, labelNames, registers });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect(): void {
        this.set(read());
      },
    });

  const durations = new Histogram({
    name: "errgraph_request_duration_seconds",
    help: "How long requests took, by route and status.",
    labelNames: ["route", "status"],
    buckets: SECONDS,
    registers,
  });
  const failures = counter("errgraph_failures_total", "Requests that were refused or had errors.", "code");
  const lookUps = counter("errgraph_cache_lookups_total", "Look-ups in the response cache.", "result");
  const points = counter("errgraph_cost_points_total", "Cost points that clients asked for.");
  gauge("errgraph_cache_bytes", "The size of the response cache.", cacheBytes);
  if (lastSync)
    gauge(
      "errgraph_sync_last_success_timestamp_seconds",
      "When a scheduled sync last ended with no failure.",
      lastSync,
    );
  gauge("process_resident_memory_bytes", "The memory of the process.", process.memoryUsage.rss);

  return {
    record({ route, remarks: { code, cache, cost } }, status, seconds): void {
      durations.observe({ route, status }, seconds);
      if (code) failures.inc({ code });
      if (cache) lookUps.inc({ result: cache });
      if (cost) points.inc(cost);
    },
    answer: async () =>
      new Response(await registry.metrics(), {
        headers: { "content-type": registry.contentType, "cache-control": "no-store" },
      }),
  };
}
