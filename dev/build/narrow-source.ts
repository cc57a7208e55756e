import type { Plugin } from 'vite';

const escapeOf = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * V8 keeps a file's source in memory, at two bytes a character once one is beyond ASCII. The bundler's own escaping
 * spares tagged templates, for their raw text. Ours is only ever a pattern, where an escape means the same.
 */
export function narrowSource(): Plugin {
  return {
    name: 'podmedic-narrow-source',
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, escapeOf);
    },
  };
}
