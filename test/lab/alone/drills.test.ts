import { drillNames, loadDrill } from '../../support/index.ts';
import { runDrills } from '../drill-suite.ts';

const drills = drillNames()
  .map((name) => loadDrill(name))
  .filter(({ isSlow }) => !isSlow);

// Those with a fix to verify take longest, so they start first.
runDrills(
  drills.toSorted((a, b) => Number(!a.cured) - Number(!b.cured)),
  { namespaces: ['drill-*'], nodes: true },
);
