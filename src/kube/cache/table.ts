import type { PodDigest } from '../../diagnosis/pod-digest.ts';
import type { KubeObject } from '../../objects/kinds.ts';
import type { ObjectRef } from '../../objects/ref.ts';
import type { Labels } from '../../objects/selectors.ts';
import type { Base } from './packing.ts';
import type { Sink } from './watch.ts';

/** What is kept of one object. */
export interface Row {
  name: string;
  namespace?: string;
  labels?: Labels;
  /** What controls it. */
  owner?: ObjectRef;
  /** A pod's or a Service's own. */
  addresses?: string[];
  /** The whole object, `Packed` or parsed. Left out where its namespace is not watched. */
  base?: Base;
  changes?: string;
  parsed?: KubeObject;
  /** Differs whenever its spec or its own health does. */
  sign: string;
  isFailing: boolean;
  /** Healthy by its own status, and not being deleted. */
  isWell: boolean;
  pod?: PodDigest;
}

interface Index {
  keysOf(row: Row): string[];
  rows: Map<string, Set<Row>>;
}

const MOST_INDEXES = 16;

/** Joined, it is one string. A template's would keep all its parts alive. */
const rowKey = (namespace: string | undefined, name: string) => [namespace, name].join('/');

/** The objects of one watch, by name and by whatever they have been asked for. */
export class Table implements Sink<KubeObject> {
  private readonly rows = new Map<string, Row>();
  private readonly indexes = new Map<string, Index>();
  private unconfirmed?: Set<string>;

  constructor(
    private readonly rowOf: (object: KubeObject, before: Row | undefined) => Row,
    private readonly onChange: (before: Row | undefined, after: Row | undefined) => void,
  ) {}

  get(namespace: string | undefined, name: string): Row | undefined {
    return this.rows.get(rowKey(namespace, name));
  }

  all(): Iterable<Row> {
    return this.rows.values();
  }

  inNamespace(namespace: string): Row[] {
    return this.lookUp('namespace', (row) => [row.namespace ?? ''], namespace);
  }

  labelled(namespace: string, label: string, value: string): Row[] {
    const keysOf = (row: Row) => (row.labels?.[label] === undefined ? [] : [`${row.namespace} ${row.labels[label]}`]);
    return this.lookUp(`label ${label}`, keysOf, `${namespace} ${value}`);
  }

  at(address: string): Row[] {
    return this.lookUp('address', (row) => row.addresses ?? [], address);
  }

  put(object: KubeObject): void {
    const key = rowKey(object.metadata.namespace, object.metadata.name);
    this.unconfirmed?.delete(key);
    this.replace(key, this.rowOf(object, this.rows.get(key)));
  }

  remove({ metadata }: KubeObject): void {
    this.replace(rowKey(metadata.namespace, metadata.name), undefined);
  }

  beginList(): void {
    this.unconfirmed = new Set(this.rows.keys());
  }

  endList(): void {
    for (const key of this.unconfirmed ?? []) this.replace(key, undefined);
    this.unconfirmed = undefined;
  }

  private replace(key: string, after: Row | undefined): void {
    const before = this.rows.get(key);
    if (after) this.rows.set(key, after);
    else this.rows.delete(key);
    for (const index of this.indexes.values()) {
      if (before) leave(index, before);
      if (after) enter(index, after);
    }
    if (before || after) this.onChange(before, after);
  }

  /** An index is made when it is first needed, so a label that nothing selects by costs nothing. */
  private lookUp(name: string, keysOf: Index['keysOf'], key: string): Row[] {
    let index = this.indexes.get(name);
    if (!index) {
      index = { keysOf, rows: new Map() };
      for (const row of this.rows.values()) enter(index, row);
      this.indexes.set(name, index);
    }
    return [...(index.rows.get(key) ?? [])];
  }

  /** Selectors are written by tenants, and each index is work at every change. */
  mayIndex(label: string): boolean {
    return this.indexes.has(`label ${label}`) || this.indexes.size < MOST_INDEXES;
  }
}

function enter({ keysOf, rows }: Index, row: Row): void {
  for (const key of keysOf(row)) rows.set(key, (rows.get(key) ?? new Set()).add(row));
}

function leave({ keysOf, rows }: Index, row: Row): void {
  for (const key of keysOf(row)) if (rows.get(key)?.delete(row) && !rows.get(key)?.size) rows.delete(key);
}
