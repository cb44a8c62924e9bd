import { minus } from "../geometry.js";
import { polyline } from "../view/svg.js";

const KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Delete"];

/** Takes the place of a tool whose script is on its way, and keeps for it whatever is done meanwhile. */
export function standInTool(board) {
  const kept = [];
  const trails = [];
  let arrived = null;
  // A tool may put itself away after one tap.
  const give = (work) => (arrived ? board.tool === arrived && work(arrived) : kept.push(work));
  // With nothing to see, people would make the same stroke again.
  const showTrails = () => board.tool === standIn && board.sketch(...trails.map((trail) => polyline(trail, "map-trail")));

  const standIn = {
    loading: true,
    keys: Object.fromEntries(KEYS.map((key) => [key, (event) => give((tool) => tool.keys?.[key]?.(event))])),
    tap: (at) => give((tool) => tool.tap?.(at)),

    press(start) {
      let drag;
      let last = start;
      const trail = [start.point];
      trails.push(trail);
      give((tool) => (drag = tool.press?.(start)));
      return {
        move(at) {
          give(() => drag?.move(at));
          if (!arrived) {
            trail.push(at.point);
            showTrails();
          } else if (!drag) board.camera.pan(minus(at.screen, last.screen));
          last = at;
        },
        drop: (at) => give(() => drag?.drop(at)),
        cancel() {
          give(() => drag?.cancel?.());
          trail.length = 0;
          showTrails();
        },
      };
    },

    handOver(tool) {
      arrived = tool;
      kept.splice(0).forEach(give);
    },
  };
  return standIn;
}
