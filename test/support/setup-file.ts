// Runs before each test file. The files of a worker share every other module, so only this one may add a hook.
import fc from "fast-check";
import { afterAll } from "vitest";
import { cleanUp } from "./database.js";

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20_260_101) });
afterAll(cleanUp);
