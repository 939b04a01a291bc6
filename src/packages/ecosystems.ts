import { bundler } from "./bundler.js";
import { cargo } from "./cargo.js";
import { composer } from "./composer.js";
import type { Ecosystem, LockFormat } from "./ecosystem.js";
import { go } from "./go.js";
import { jvm } from "./jvm.js";
import { npm } from "./npm/installed.js";
import { python } from "./python/installed.js";
import { cycloneDx } from "./sbom/cyclonedx.js";
import { spdx } from "./sbom/spdx.js";

export const ECOSYSTEMS: Ecosystem[] = [npm, python, go, cargo, composer, bundler, jvm];

export const SBOM_FORMATS: LockFormat[] = [cycloneDx, spdx];

export const FORMATS: LockFormat[] = [...SBOM_FORMATS, ...ECOSYSTEMS.flatMap(({ formats }) => formats)];
