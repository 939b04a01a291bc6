import type { SignsByTag } from "../signs.js";

/** Text or bytes that do not follow their format. */
export const FORMATS: SignsByTag = {
  parsing: {
    "json-parse-error": {
      sure: `@failed|. @parse ... json, @invalid json, not valid json,
        json parse|decode|syntax|parsing error`,
      likely: `json & unexpected token|character,
        @failed|. unmarshal|unmarshalling & !yaml|xml|proto|protobuf|key`,
      hints: "json, @failed decode|deserialize",
    },
    "json-serialization-failed": {
      sure: "@failed|. marshal|marshalling|serialize|encode|stringify ... json, not json serializable",
      likely: "@failed|. marshal|marshalling & !yaml|xml|proto|protobuf|key, circular structure",
      hints: "@failed serialize, json",
    },
    "protobuf-unmarshal-failed": {
      sure: "@failed|. @parse ... proto|protobuf, invalid protocol buffer, proto & wire|wiretype",
      hints: "proto|protobuf",
    },
    "yaml-parse-error": {
      sure: "@failed|. @parse|load ... yaml|yml, @invalid yaml, not valid yaml, yaml ... syntax|parse error",
      hints: "yaml|yml",
    },
    "xml-parse-error": {
      sure: "@failed|. @parse ... xml, @invalid xml, xml ... syntax|parse error, sax parse error",
      hints: "xml, not well formed",
    },
    "template-parse-error": {
      sure: "@failed|. parse|compile ... template, template syntax",
      likely: "@invalid ... template",
    },
    "template-render-failed": {
      sure: "@failed|. render|execute ... template, template render|execution ... @failed",
      likely: "@failed render",
    },
    "invalid-regex-pattern": {
      sure: `@invalid|compile ... regex|regexp, @invalid|compile|parse ... regular expression, pattern syntax error,
        not valid regex|regexp|regular`,
      hints: "regex|regexp, @invalid pattern",
    },
    "invalid-glob-pattern": {
      sure: "@invalid|compile|parse ... glob",
      hints: "glob|wildcard, @invalid pattern",
    },
    "invalid-date-format": {
      sure: `@invalid ... date|datetime|timestamp, @failed|. parse ... date|datetime|timestamp|time,
        not valid date|datetime|timestamp, @invalid time format, date time parse`,
      hints: "iso 8601, rfc3339, date",
    },
    "invalid-duration-format": {
      sure: `@invalid ... duration & !positive|negative, @failed|. parse ... duration|interval|timeout|ttl,
        not valid ... duration`,
    },
    "invalid-version-string": {
      sure: "@failed|. parse ... version|semver, not valid ... version|semver, @invalid version string|format|constraint",
      likely: "@invalid ... version|semver",
    },
    "unexpected-eof": {
      sure: "unexpected|premature eof|end, ended unexpectedly|prematurely, eof error",
      likely: `eof, truncated, unterminated|unclosed, end of stream|input|file, not enough bytes|data,
        short read, incomplete read|data|input`,
    },
    "invalid-escape-sequence": {
      sure: "@invalid|@unknown|unterminated|unsupported|incomplete ... escape, escape sequence",
    },
    "invalid-url-format": {
      sure: `@invalid ... url|uri, @failed|. parse ... url|uri, not valid ... url|uri, url|uri syntax error,
        url|uri ... is invalid|malformed`,
      likely: "url|uri ... must ... start|absolute|scheme|host, unsupported|missing|@invalid ... scheme",
      hints: "url|uri",
    },
    "invalid-ip-address": {
      sure: "@invalid ... ip|ipv4|ipv6|cidr|subnet, @failed|. parse ... ip|ipv4|ipv6|cidr, not valid ip|ipv4|ipv6|cidr",
      hints: "@invalid ... address",
    },
  },
};
