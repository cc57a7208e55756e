import { drillNames, loadDrill } from '../support/index.ts';
import { runDrills } from './drill-suite.ts';

// Among the other drills, these would leave the machine idle for minutes.
const drills = drillNames()
  .map((name) => loadDrill(name))
  .filter(({ isSlow }) => isSlow);

runDrills(drills, { namespaces: drills.map(({ namespace }) => namespace) });
