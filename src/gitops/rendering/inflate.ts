import { z } from 'zod';
import { Obstacle } from '../obstacle.ts';
import type { Recipe, ValueLayer, Values } from '../recipe.ts';
import { flag, listOf, mapping, maybe, shaped, text } from '../shapes.ts';
import { renderChart } from './helm.ts';
import type { Job } from './job.ts';
import { localPath, type Place } from './stage.ts';

const shape = z.object({
  ...{ name: z.string(), repo: text, version: text, releaseName: text, nameTemplate: text, namespace: text },
  ...{ valuesFile: text, valuesInline: maybe(mapping), additionalValuesFiles: listOf(z.string()) },
  valuesMerge: maybe(z.enum(['override', 'merge', 'replace'])),
  ...{ includeCRDs: flag, skipTests: flag, skipHooks: flag, kubeVersion: text, apiVersions: listOf(z.string()) },
});

/** An entry of a kustomization's helmCharts. Kustomize would fetch the chart from anywhere, so it is rendered here. */
export async function inflate(job: Job, place: Place, written: Values, globals: Values): Promise<string> {
  if (job.recipe.controller === 'flux')
    throw new Obstacle('broken', "a kustomization has helmCharts, which Flux doesn't render");
  const chart = shaped(shape, written, 'an entry of helmCharts');
  const { chartHome, namespace } = shaped(z.object({ chartHome: text, namespace: text }), globals, 'helmGlobals');
  const at = (reference: string) => place.tree.locate(localPath(place, reference));
  const file = (reference: string): ValueLayer => ({ kind: 'file', file: at(reference) });

  const { name, repo, version } = chart;
  const kept = at(`${chartHome || 'charts'}/${repo && version ? `${name}-${version}/` : ''}${name}`);
  const source: Recipe['source'] =
    repo && !place.tree.kindOf(kept.path)
      ? { chart: { repository: repo, name, version: version || '*' } }
      : { git: kept };
  const base: ValueLayer = chart.valuesFile
    ? file(chart.valuesFile)
    : { kind: 'chartFile', path: 'values.yaml', isOptional: true };
  const inline: ValueLayer = { kind: 'values', values: chart.valuesInline ?? {} };
  const orders = { override: [base, inline], merge: [inline, base], replace: [chart.valuesInline ? inline : base] };
  const { capabilities } = job.recipe;
  const { output } = await renderChart(
    job,
    source,
    {
      releaseName: chart.nameTemplate || chart.releaseName || 'release-name',
      namespace: chart.namespace || namespace || 'default',
      values: [...orders[chart.valuesMerge ?? 'override'], ...chart.additionalValuesFiles.map(file)],
      ...{ skipsCrds: !chart.includeCRDs, skipsTests: chart.skipTests, skipsHooks: chart.skipHooks, postRenderers: [] },
    },
    {
      kubeVersion: capabilities.kubeVersion ?? chart.kubeVersion,
      apiVersions: capabilities.apiVersions ?? chart.apiVersions,
    },
  );
  return output;
}
