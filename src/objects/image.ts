export interface Image {
  name: string;
  tag?: string;
  digest?: string;
}

export function parseImage(image: string): Image {
  const [named = '', digest] = image.split('@');
  const colon = named.lastIndexOf(':');
  const hasTag = colon > named.lastIndexOf('/');
  return { name: hasTag ? named.slice(0, colon) : named, tag: hasTag ? named.slice(colon + 1) : undefined, digest };
}

/** "1.2@sha256:…", which many charts take as the tag. */
export function versionOf({ tag, digest }: Image): string {
  return [tag, digest].filter(Boolean).join('@');
}
