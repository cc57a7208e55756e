import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { KubeObject } from '../../objects/kinds.ts';
import { readYaml, splitDocuments } from '../documents.ts';
import { isValues } from '../yaml/data.ts';
import type { Job } from './job.ts';

/** A search renders many times, and most documents come out the same each time. */
const asJson = new LRUCache<string, string>({
  maxSize: 16_000_000,
  sizeCalculation: (json, yaml) => json.length + yaml.length,
});

/** The Kubernetes objects in a stream of YAML or JSON, with lists taken apart. */
export async function objectsIn(job: Job, text: string, name: string): Promise<KubeObject[]> {
  const documents: unknown[] = [];
  for (const document of splitDocuments(text)) {
    let json = asJson.get(document);
    if (!json) {
      // Parsing is slow, and Slack wants its answers meanwhile.
      await setImmediate();
      json = JSON.stringify(readYaml(document, name));
      // A slice would keep the whole text alive.
      asJson.set(Buffer.from(document).toString(), json);
    }
    if (json.length > 2 * document.length) job.count(json.length);
    job.timeLeft();
    documents.push(JSON.parse(json));
  }
  return documents.flatMap(objectsOf);
}

function objectsOf(document: unknown): KubeObject[] {
  if (!isValues(document) || typeof document.kind !== 'string' || typeof document.apiVersion !== 'string') return [];
  if (document.kind.endsWith('List') && Array.isArray(document.items)) return document.items.flatMap(objectsOf);
  const metadata = isValues(document.metadata) ? document.metadata : {};
  const { apiVersion, kind } = document;
  return [{ ...document, apiVersion, kind, metadata: { ...metadata, name: String(metadata.name ?? '') } }];
}

export const asStream = (objects: unknown[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');
