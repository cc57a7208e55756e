import { defineConfig } from 'vite';
import { compileModes } from './dev/build/compile-modes.ts';
import { emitConfigSchema } from './dev/build/config-schema.ts';
import { narrowSource } from './dev/build/narrow-source.ts';

// One tree-shaken bundle, split at each dynamic import: `explain` never loads Slack, Redis or the Kubernetes client.
export default defineConfig({
  plugins: [compileModes(), emitConfigSchema(), narrowSource()],
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    ssrEmitAssets: true,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: ['handlers/cli/main.ts', 'handlers/slack/paste-worker.ts'],
      output: {
        chunkFileNames: '[name]-[hash].js',
        comments: { legal: false, annotation: false, jsdoc: false },
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
      },
    },
  },
});
