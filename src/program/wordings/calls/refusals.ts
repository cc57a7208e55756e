import type { Wording } from '../../error.ts';
import { anyOf } from '../compose.ts';
import { call } from './call.ts';

/** A cloud's identities have a mode of their own. */
const CLOUD =
  /amazonaws|\bsts[.:]|AssumeRole|\bAADSTS|googleapis|metadata\.google|microsoftonline|ManagedIdentity|Credential(?:Unavailable| authentication)/;
/** A server's own log of the requests that it turned away. */
const AS_A_SERVER =
  /HTTP\/[\d.]+" 4\d\d|\b(?:remote_addr|client_ip|user_agent)"?[=:]|Unable to authenticate the request/;

/** The other side answered, and would not let the caller in. */
export const CREDENTIALS: Wording[] = [
  call('auth-failed', 'none-given', [
    /\bNOAUTH\b|no password supplied|password must be a string|Access denied for user \S{1,200} \(using password: NO\)/,
    /command \w{1,40} requires authentication|missing authentication (?:credentials|token)|no password was provided/,
    /AuthenticationError: Authentication required|No password has been provided/,
  ]),
  call('auth-failed', 'host-rule', [
    /no pg_hba\.conf entry for|Host '[^']{1,260}' is not allowed to connect|DENIED Redis is running in protected mode/,
  ]),
  call(
    'auth-failed',
    'password',
    [
      /(?:password|Ident|Peer|SASL|SCRAM|LDAP|PAM) authentication failed|FATAL: role "[^"]{1,80}" does not exist/,
      /Access denied for user|Login failed for user|ORA-01017|Authentication failed against (?:the )?database|connecting to your database with your username/,
      /\bWRONGPASS\b|invalid username-password pair|ERR invalid password|AUTH \S{1,12} called without any password|but no password is set/,
      /ACCESS_REFUSED|ACCESS-REFUSED|Probable(?:Authentication|AccessDenied)Error|username or password not allowed|AuthenticationFailureException/,
      /\bbad auth\b|AuthenticationFailed\b|MongoSecurityException|unable to authenticate (?:user|using mechanism)|auth error: sasl/,
      /SaslAuthenticationException|Authorization Violation|Provided username \S{1,80} and\/or password are incorrect/,
      /LDAP(?: Result Code|: error code) 49|\b535[ -]5\.7\.\d|password is incorrect, or there is no user|Permission denied \((?:publickey|password)/,
      /Invalid (?:username|user name|login) or password|invalid_client\b|unauthorized_client\b|Invalid (?:client )?credentials|Bad credentials/,
    ],
    { unless: AS_A_SERVER },
  ),
  call(
    'auth-failed',
    'token',
    [
      /\b401\b[ :,("-]{1,4}(?:Client Error: )?Unauthori[sz]ed|Unauthori[sz]ed[ (]{1,2}401|code = Unauthenticated|\bUNAUTHENTICATED: /,
      /(?:returned error:|status(?: ?code)?[:=]?|HTTP(?: Error)?|response code:?|responded with|returned|Code:) 401\b/,
      /(?:invalid|incorrect|expired) (?:API[ _-]?key|(?:access|auth|bearer) token)|\binvalid_auth\b|Code: 403\. Errors: \* (?:permission denied|invalid token)/,
      /Access Key Id you provided does not exist|SignatureDoesNotMatch|InvalidAccessKeyId|signature we calculated does not match/,
    ],
    { unless: anyOf(CLOUD, AS_A_SERVER), confidence: 'likely' },
  ),
  call(
    'auth-failed',
    'token',
    [/(?:returned error:|HTTP Error) (?:HTTP\/1\.\d )?40[13]\b|\b403 Client Error: Forbidden/],
    {
      unless: anyOf(CLOUD, /is forbidden|kubernetes/),
      vague: true,
      confidence: 'likely',
    },
  ),
  call('auth-failed', 'password', [/Authentication (?:failed|failure)\b/], {
    unless: anyOf(CLOUD, AS_A_SERVER),
    vague: true,
    confidence: 'likely',
  }),
];

/** The other side, or the caller's own pool, has no room for one more. */
export const LIMITS: Wording[] = [
  call('overloaded', 'pool', [/QueuePool limit of size/]),
  call('overloaded', 'connections', [
    /too many (?:clients already|connections\b)|remaining connection slots are reserved|max number of clients reached/,
    /no more connections allowed|max(?:imum)? client connections reached|max_user_connections|ORA-(?:00020|12516|12519)/,
  ]),
  call(
    'overloaded',
    'pool',
    [
      /Connection is not available, request timed out|(?:connection )?pool (?:has been |is )?exhausted/,
      /could not obtain a (?:database )?connection (?:from the pool )?within|Timeout acquiring a connection|connection pool timeout/,
      /Timed out fetching a new connection from the connection pool|max pool size was reached|pool timed out while waiting/,
      /Timeout waiting for (?:connection from pool|idle object)|ConnectionAcquireTimeoutError|reset reason: overflow/,
    ],
    { vague: true },
  ),
  call(
    'overloaded',
    'rate',
    [
      /\b429\b[ :,("-]{1,4}(?:Client Error: )?Too Many Requests|Too Many Requests[ (]{1,2}429|\brate limit (?:exceeded|reached)/,
      /(?:returned error:|status(?: ?code)?[:=]?|HTTP(?: Error| status)?|response code:?|responded with|returned) 429\b/,
      /ThrottlingException|ProvisionedThroughputExceeded|es_rejected_execution_exception|RateLimitError\b/,
    ],
    { unless: anyOf(/toomanyrequests|acme/, AS_A_SERVER) },
  ),
];
