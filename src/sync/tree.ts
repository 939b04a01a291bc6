// A dataset's files, alike in a folder and behind a URL.
import { join } from "node:path";
import { type HeldFile, holdFile } from "../formats/held-file.js";
import { toFileFault } from "../import/files.js";
import { codeOf } from "../record/faults.js";
import { type Download, type FileRequest, NotServed } from "./download.js";
import { urlBelow, withoutSecrets } from "./urls.js";

export interface DatasetTree {
  /** Names the dataset in reports and in the database, so it holds no credentials. */
  location: string;
  /** Files in a folder cost little to check, and may have been edited under the same version. */
  isRemote: boolean;
  /** Null if the known file is still current. Throws NotServed if there is none. */
  fetch(path: string, request: FileRequest): Promise<HeldFile | null>;
}

export function folderTree(folder: string): DatasetTree {
  return {
    location: folder,
    isRemote: false,
    fetch: (path) =>
      holdFile(join(folder, path)).catch((error: unknown) => {
        const fault = toFileFault(error);
        throw codeOf(error) === "ENOENT" ? new NotServed(fault.message) : fault;
      }),
  };
}

export function urlTree(root: URL, download: Download): DatasetTree {
  return {
    location: withoutSecrets(root).replace(/\/+$/, ""),
    isRemote: true,
    fetch: (path, request) => download(urlBelow(root, path), request),
  };
}

export function nameIn(tree: DatasetTree, path: string): string {
  return `${tree.location}/${path}`;
}
