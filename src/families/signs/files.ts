import type { SignsByTag } from "../signs.js";

/** Files, and the other programs that a program runs. */
export const FILES: SignsByTag = {
  filesystem: {
    "file-not-found": {
      sure: "file ... not found|exist, no such file, enoent, cannot find|locate ... file",
      likely:
        "path|_path ... not exist, _path not found, missing file, file ... is missing, no ... file found, cannot find _path",
      conditions: "not ... exists|isfile",
    },
    "directory-not-found": {
      sure: "directory ... not found|exist, no such directory, cannot find|locate ... directory",
    },
    "file-already-exists": {
      sure: "file|directory|path|_path ... already exists, eexist, file exists error",
      likely: "refusing|not overwrite",
    },
    "file-open-failed": {
      sure: "@failed|. open ... @file",
      likely: "@failed open @value, @failed create ... file",
    },
    "file-read-failed": {
      sure: "@failed|. read ... @file|directory",
      likely: "@failed read @value, @failed load ... file, is not readable",
      hints: "@failed read, io error",
    },
    "file-write-failed": {
      sure: "@failed|. write|save ... @file",
      likely: "@failed write @value, @failed write|save ... to _path",
      hints: "@failed write|flush, io error",
    },
    "file-operation-failed": {
      sure: "@failed|. remove|delete|rename|move|copy|close|sync|truncate ... file|directory",
      likely: `@failed|. stat|chmod|chown|symlink|unlink|fsync, @failed remove|delete|rename|move|copy ... _path,
        @failed create ... symlink, @failed rename|move|copy @value`,
    },
    "directory-creation-failed": {
      sure: "@failed|. create|make ... directory, mkdir",
    },
    "file-permission-denied": {
      sure: "eacces|erofs, permission denied & @file|directory, not writable|writeable, read only file system",
    },
    "path-is-not-a-directory": {
      sure: "not directory, enotdir|eisdir, must be directory",
      likely: "is directory, not regular file, @value is not file",
    },
    "invalid-file-path": {
      sure: `@invalid file path|name, @invalid filename, path ... must be absolute|relative,
        must be absolute|relative path`,
      likely: `@invalid ... path, not valid|absolute path, path ... not absolute,
        absolute path needed|required|expected`,
    },
    "unsupported-file-format": {
      sure: `unsupported|@unknown|@invalid ... file|image|archive|audio|video format|type|extension,
        file format|type|extension ... not supported, @invalid magic`,
      likely: "not valid ... file|archive, unsupported format|extension",
    },
    "file-size-limit-exceeded": {
      sure: "file|upload|image|attachment ... too large|big, file|upload ... exceeds ... size|limit|maximum|max, file size ... exceeds, efbig",
    },
    "disk-full": {
      sure: "no space left, disk ... full, enospc, enough|insufficient|of disk|storage space",
      statuses: [507],
    },
  },
  subprocess: {
    "command-not-found": {
      sure: `executable|binary ... not found, cannot find|locate ... executable|binary, command not found,
        not found|installed in|on your|system path, not found in path`,
      conditions: "which, look path",
    },
    "command-execution-failed": {
      sure: "exited with, exit code|status, non zero exit, called process error",
      likely: `command|process|script|subprocess ... failed,
        @failed run|execute|spawn|start ... command|process|script, failed|error run|spawn|exec`,
      conditions: "returncode, exit|return code|status",
    },
    "git-command-failed": {
      sure: "git ... failed, @failed run|execute ... git, @failed git, git command error",
      likely: "@failed clone|checkout ... repository|repo|branch",
    },
    "not-a-git-repository": {
      sure: "not ... git repository|repo, no git repository|repo, git repository ... not found",
    },
    "missing-build-artifact": {
      sure: "build output|artifact|directory ... not found|exist, run ... build ... first, cannot find ... build",
      likely: "artifact ... not found, no ... artifacts found, not built",
    },
  },
};
