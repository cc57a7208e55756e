import type { Wording } from '../error.ts';
import { pathNear } from '../values.ts';
import { anyCase, re } from './compose.ts';

const DATA =
  /(?:data ?(?:base|dir|directory|files?|store)?|db|wal|index|segment|snapshot|block|chunk|checkpoint|journal|storage|store|table(?:space)?|page|log|aof|rdb|metadata|manifest)/
    .source;

const VARIETIES: Record<string, RegExp[]> = {
  version: [
    /database files are incompatible with server|data directory was initialized by \w{1,20} version (?<found>[\d.]{1,8})/,
    /Can't handle RDB format version|Invalid \w{1,10} server (?:upgrade|downgrade)|Cannot (?:down|up)grade from \d|cannot (?:down|up)grade a node from version|Upgrade (?:is not supported )?after a crash|Unsupported redo log format|Data Dictionary initialization failed/,
    /Invalid (?:value for )?featureCompatibilityVersion|UPGRADE PROBLEM|Wrong mongod version|too recent to start up on the existing data|IndexFormatToo(?:Old|New)Exception|cluster cannot be downgraded|incompatible_feature_flags|disabled_required_feature_flag/,
    /unsupported (?:upgrade|downgrade)|under any compatibility version|Current version is too old|version of the data \([\d.]{1,20}\) is higher than|there appears to be PostgreSQL data in/,
    anyCase(
      re`\b${DATA} (?:was|were) (?:created|written|initiali[sz]ed) (?:by|with) (?:an? )?(?:newer|older|different|incompatible)|\b(?:incompatible|unsupported) (?:on-disk|storage|data(?:base)?(?: file)?) (?:format|version)`,
    ),
  ],
  locked: [
    /lock file "(?<path>[^"]{1,300})" (?:already exists|is empty)|Unable to lock (?<path2>[^\s,]{1,300}),? error: 11|DBPathInUse|Unable to (?:create\/open|lock) the lock file|Can't lock aria control file/,
    /is flocked by another process|failed to obtain node locks|LockObtainFailedException|Failed to acquire lock on file \.lock|lock DB directory|Cannot acquire directory lock|While lock file: |database is locked|Database may be already in use|The file is locked: /,
    /A server is already running\. Check (?<path>\S{1,300}\.pid)|[Aa]nother (?:\w{1,20} )?(?:process|instance|server) (?:is (?:already )?(?:using|running)|has locked|holds)|(?:[Pp]id|PID) ?file (?:\S{1,300} )?(?:already exists|found, ensure)|[Aa]lready running (?:on|with|as) (?:PID|pid)/,
  ],
  'left-over': [
    /directory "(?<path>[^"]{1,300})" exists but is not empty|--initialize specified but the data directory has files in it|Found directory (?<path2>[^\s,]{1,300}), '[^']{1,80}' is not in the form of topic-partition/,
    /InconsistentClusterId|doesn't match stored (?:clusterId|broker\.id)|Invalid cluster\.id in|Incompatible clusterIDs|has already been bootstrapped|cluster ID mismatch|member has been permanently removed|not be safe to bootstrap the cluster from this node|inconsistent_cluster/,
    /REPLICA_(?:IS_)?ALREADY_EXIST|belongs to a different cluster|is not a child of this server's history|database system identifier differs|etcdserver: member not found|[Pp]re-?existing (?:\w{1,20} ){0,2}(?:file|data|database|directory)|(?:[Dd]ata|[Dd]atabase) (?:directory|dir|folder) (?:\S{1,300} )?(?:is not empty|already exists)|destination path '(?<path>[^']{1,300})' already exists and is not an empty directory/,
  ],
  uninitialised: [
    /is not a (?:valid data|database cluster) directory|could not access the server configuration file|NameNode is not formatted|No (?:readable )?`?meta\.properties`? (?:files )?found|Can't open (?:and lock privilege tables|the mysql\.plugin table)|No snapshot found, but there are log entries/,
  ],
  corrupt: [
    /could not locate (?:a valid|required) checkpoint record|invalid (?:primary )?checkpoint record|invalid page in block|replication checkpoint has wrong magic|incorrect checksum in control file/,
    /Bad file format reading the append only file|Unexpected end of file reading the append only|Short read or OOM loading DB|Wrong (?:signature trying to load DB|RDB checksum)|WT_PANIC|WT_TRY_SALVAGE|Corrupt(?:Index|Record|SSTable|State)Exception|is marked as crashed|Bad magic header in tc log/,
    /could not open (?:directory|file) "(?:pg_|global\/|base\/)[^"]{1,80}": No such file|Missing MLOG_CHECKPOINT|Suspiciously (?:many|big size) .{0,40}?broken parts|is older than the last zxid|tocommit\(\d{1,20}\) is out of range|Unable to load database on disk|database disk image is malformed|file is not a database|walpb: crc mismatch|freepages: failed to get all reachable pages|failed to (?:find database snapshot file|recover v3 backend)|invalid magic number|segments are not sequential|not_a_dets_file|\bCorruption: /,
    anyCase(
      re`\bcorrupt(?:ed|ion)?(?: in| of| detected in)? (?:the )?${DATA}\b|\b${DATA} (?:file )?(?:\S{1,200} )?(?:is |are |may be |seems |appears to be )(?:corrupt|damaged)|\b${DATA} corrupt(?:ed|ion)`,
    ),
  ],
};

/** What a server says of the files that it finds on its volume. */
export const STORED_DATA: Wording[] = Object.entries(VARIETIES).flatMap(([reason, patterns]) =>
  patterns.map(
    (pattern): Wording => ({ kind: 'data-unusable', reason, pattern, read: pathNear, vague: reason === 'locked' }),
  ),
);
