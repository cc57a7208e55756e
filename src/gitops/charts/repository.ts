import { z } from 'zod';
import { shownUrl } from '../../policy/git-address.ts';
import { readYaml } from '../documents.ts';
import { jsonIn } from '../http-body.ts';
import { Obstacle } from '../obstacle.ts';
import { quoted } from '../paths.ts';
import type { ChartRef } from '../recipe.ts';
import { bestVersion, isExact } from '../recipes/versions.ts';
import { listOf, mapping, shaped, text } from '../shapes.ts';
import { type ChartAccess, contentOf, download, type Gate, headersFor, LARGEST_CHART, urlOf } from './download.ts';

const LARGEST_INDEX = 50_000_000;
const releasesShape = listOf(z.object({ version: z.coerce.string(), urls: listOf(z.string()), digest: text }));

export const indexUrlOf = (repository: string) => `${repository.replace(/\/+$/, '')}/index.yaml`;

export async function fromRepository({ repository, name, version }: ChartRef, access: ChartAccess) {
  const gate: Gate = (url) => headersFor(access(url.href));
  const indexUrl = urlOf(indexUrlOf(repository));
  const index = contentOf(await download(indexUrl, gate, LARGEST_INDEX)).toString();
  const releases = releasesIn(index, name, version, `the index of ${shownUrl(repository)}`);
  const best = bestVersion(
    releases.map((release) => release.version),
    version,
  );
  const release = releases.find((each) => each.version === best);
  if (!release?.urls[0])
    throw new Obstacle('broken', `${shownUrl(repository)} has no chart ${name} of version ${quoted(version)}`);
  const archive = contentOf(await download(urlOf(release.urls[0], indexUrl), gate, LARGEST_CHART), release.digest);
  return { version: release.version, archive };
}

function releasesIn(index: string, name: string, version: string, title: string) {
  const own = excerpt(index, name, version);
  if (own !== undefined) return shaped(releasesShape, readYaml(own, title), title);
  const { entries } = shaped(z.object({ entries: mapping }), jsonIn(index) ?? readYaml(index, title), title);
  return shaped(releasesShape, Object.hasOwn(entries, name) ? entries[name] : [], title);
}

/** A public index has tens of megabytes, too many to parse. In Helm's layout, the lines that matter can be cut out. */
function excerpt(index: string, name: string, version: string): string | undefined {
  const heading = `\n  ${name}:\n  - `;
  const start = index.indexOf(heading);
  if (start < 0) return undefined;
  const rest = index.slice(start + heading.length - '  - '.length);
  const end = rest.search(/\n {0,2}[^\s-]/);
  const releases = rest
    .slice(0, end < 0 ? undefined : end + 1)
    .split(/^ {2}- /m)
    .slice(1);
  return releases
    .filter((release) => !isExact(version) || release.includes(version.replace(/^v|\+.*/g, '')))
    .map((release) => `    ${release}`.match(/^ {4}(version|digest|urls):.*\n?( {4}[ -].*\n?)*/gm)?.join('') ?? '')
    .map((fields) => `  -\n${fields}\n`)
    .join('');
}
