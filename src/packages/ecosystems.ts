import type { Ecosystem, LockFormat } from "./ecosystem.js";
import { npm } from "./npm/installed.js";

export const ECOSYSTEMS: Ecosystem[] = [npm];

export const FORMATS: LockFormat[] = ECOSYSTEMS.flatMap(({ formats }) => formats);
