import { isRepoPattern } from "../import/options.js";
import { UserFault } from "../record/faults.js";
import type { Rights } from "../record/rights.js";
import { badSetting, type Environment, parseWebUrl, read, readFlag, readList } from "./environment.js";

const MIN_SECRET_LENGTH = 16;

export interface ApiKey extends Rights {
  name: string;
  secret: string;
}

/** Met by a claim that is, or lists, this value. */
export interface ClaimTest {
  name: string;
  value: string;
}

/** How the claims of a token or a person give them their rights. */
export interface Grants {
  writeClaim: ClaimTest | undefined;
  /** Whoever has the claim of this name may write to the repos that it lists, and to no others. */
  reposClaim: string | undefined;
}

export interface JwtSettings extends Grants {
  jwksUrl: string;
  issuer: string;
  audience: string;
}

export interface OidcSettings extends Grants {
  issuer: string;
  clientId: string;
  clientSecret: string;
  scope: string;
  /** Without it, everyone whom the provider signs in may read. */
  readClaim: ClaimTest | undefined;
}

export interface AccessSettings {
  apiKeys: ApiKey[];
  jwt: JwtSettings | undefined;
  oidc: OidcSettings | undefined;
  /** Who may read. `credentials` holds as soon as there are keys, tokens or a provider, whatever else is set. */
  readers: "credentials" | "anyone" | "loopback";
  /** The origins whose pages may call the API, or `*`. */
  corsOrigins: string[];
}

/** Faults name a key by its position: any part of a malformed one might be the secret. */
function parseKey(text: string, index: number): ApiKey {
  const fault = (problem: string): UserFault =>
    new UserFault(`Key ${index + 1} of ERRGRAPH_API_KEYS ${problem}.`);
  const [, name, scope, listed, secret] = /^([^:]+):(read|write(?:=([^:]*))?):(.*)$/.exec(text) ?? [];
  if (name === undefined || secret === undefined)
    throw fault(
      "is malformed. Write it as name:read:secret, name:write:secret or name:write=owner/a+owner/b:secret",
    );
  if (secret.length < MIN_SECRET_LENGTH || /[^!-~]/.test(secret)) {
    throw fault(
      `needs a secret of ${MIN_SECRET_LENGTH} or more ASCII characters, with no spaces. Make one with: openssl rand -hex 24`,
    );
  }
  const repos = listed?.split("+").map((repo) => repo.trim());
  if (repos?.every(isRepoPattern) === false)
    throw fault("must list its repos as owner/name or owner/*, with + between them");
  return { name, canWrite: scope !== "read", ...(repos && { repos }), secret };
}

function readApiKeys(env: Environment): ApiKey[] {
  const keys = readList(env, "ERRGRAPH_API_KEYS").map(parseKey);
  if (new Set(keys.map((key) => key.secret)).size === keys.length) return keys;
  throw new UserFault("Two keys of ERRGRAPH_API_KEYS have the same secret. Give each its own.");
}

function readClaimTest(env: Environment, setting: string): ClaimTest | undefined {
  const text = read(env, setting);
  if (text === undefined) return undefined;
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name && value) return { name: name.trim(), value: value.trim() };
  throw badSetting(setting, text, "Write it as claim=value, such as groups=curators");
}

function readGrants(env: Environment, prefix: string): Grants {
  const reposClaim = read(env, `${prefix}_REPOS_CLAIM`);
  if (reposClaim?.includes("="))
    throw badSetting(
      `${prefix}_REPOS_CLAIM`,
      reposClaim,
      "Give only the name of the claim that lists the repos",
    );
  return { writeClaim: readClaimTest(env, `${prefix}_WRITE_CLAIM`), reposClaim };
}

function readJwt(env: Environment): JwtSettings | undefined {
  const jwksUrl = read(env, "ERRGRAPH_JWT_JWKS_URL");
  const issuer = read(env, "ERRGRAPH_JWT_ISSUER");
  const audience = read(env, "ERRGRAPH_JWT_AUDIENCE");
  const grants = readGrants(env, "ERRGRAPH_JWT");
  if (jwksUrl && issuer && audience)
    return { jwksUrl: parseWebUrl("ERRGRAPH_JWT_JWKS_URL", jwksUrl).href, issuer, audience, ...grants };
  if (!(jwksUrl || issuer || audience || grants.writeClaim || grants.reposClaim)) return undefined;
  throw new UserFault(
    "Checking tokens needs all of ERRGRAPH_JWT_JWKS_URL, ERRGRAPH_JWT_ISSUER and ERRGRAPH_JWT_AUDIENCE. Set those that are missing.",
  );
}

function readOidc(env: Environment): OidcSettings | undefined {
  const issuer = read(env, "ERRGRAPH_OIDC_ISSUER");
  const clientId = read(env, "ERRGRAPH_OIDC_CLIENT_ID");
  const clientSecret = read(env, "ERRGRAPH_OIDC_CLIENT_SECRET");
  const scope = read(env, "ERRGRAPH_OIDC_SCOPES") ?? "profile email";
  const claims = {
    readClaim: readClaimTest(env, "ERRGRAPH_OIDC_READ_CLAIM"),
    ...readGrants(env, "ERRGRAPH_OIDC"),
  };
  if (![issuer, clientId, clientSecret, ...Object.values(claims)].some(Boolean)) return undefined;
  if (!issuer || !clientId || !clientSecret) {
    throw new UserFault(
      "Signing in needs all of ERRGRAPH_OIDC_ISSUER, ERRGRAPH_OIDC_CLIENT_ID and ERRGRAPH_OIDC_CLIENT_SECRET. Set those that are missing.",
    );
  }
  const { protocol, hostname, href } = parseWebUrl("ERRGRAPH_OIDC_ISSUER", issuer);
  if (protocol === "http:" && !isLoopback(hostname))
    throw badSetting("ERRGRAPH_OIDC_ISSUER", issuer, "Use https://, unless the provider is on this machine");
  // Sessions are signed with it.
  if (clientSecret.length < MIN_SECRET_LENGTH)
    throw new UserFault(`ERRGRAPH_OIDC_CLIENT_SECRET needs ${MIN_SECRET_LENGTH} or more characters.`);
  const scopes = new Set(["openid", ...scope.split(/[\s,]+/)]);
  return { issuer: href, clientId, clientSecret, scope: [...scopes].join(" "), ...claims };
}

/** Whether a person with a browser has a way in. */
export function offersSignIn({ apiKeys, oidc }: AccessSettings): boolean {
  return apiKeys.length > 0 || oidc !== undefined;
}

export function readAccess(env: Environment): AccessSettings {
  const apiKeys = readApiKeys(env);
  const jwt = readJwt(env);
  const oidc = readOidc(env);
  const withoutCredentials = readFlag(env, "ERRGRAPH_PUBLIC_READ") ? "anyone" : "loopback";
  return {
    apiKeys,
    jwt,
    oidc,
    readers: apiKeys.length > 0 || jwt || oidc ? "credentials" : withoutCredentials,
    corsOrigins: readList(env, "ERRGRAPH_CORS_ORIGINS").map((origin) =>
      origin === "*" ? origin : parseWebUrl("ERRGRAPH_CORS_ORIGINS", origin).origin,
    ),
  };
}

const LOOPBACK = /^(?:(?:[\w-]+\.)*localhost\.?|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Throws unless the settings say who may read from a server that listens on `host`. */
export function checkExposure(host: string, { readers }: AccessSettings): void {
  if (readers !== "loopback" || isLoopback(host)) return;
  throw new UserFault(
    `Listening on ${host} would let the whole network read the graph. Set ERRGRAPH_API_KEYS, or ERRGRAPH_PUBLIC_READ=true if that is what you want.`,
  );
}
