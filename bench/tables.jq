# Turns the reports that scripts/bench collects into Markdown.

def measurement($seconds; $peak_kb):
  { renderer, objects, particles, lights,
    frame: .frame_ms.mean,
    cpu: .cpu_ms.mean,
    start: (1000 * $seconds - .frames * .frame_ms.mean),
    memory: ($peak_kb / 1024) };

def medians:
  . as $runs | .[0] | with_entries(.key as $key | .value = ([$runs[][$key]] | sort[length / 2 | floor]));

def passes_gate: .full >= 32 and .shrunk >= 42;

# The two programs' sparks are not the same ones, so there it is the lit area that has to agree.
def agrees($has_particles):
  if $has_particles then (.lit | max < 2 * min) else .shrunk >= 38 end;

# From runs that alternate, the peer's first.
def comparison($name; $pictures):
  $pictures as [$ours, $theirs, $between]
  | ([.[range(0; length; 2)]] | medians) as $peer
  | ([.[range(1; length; 2)]] | medians) as $diorama
  | { $name, $peer, $diorama, $ours, $theirs, $between,
      faults: [
        (select($peer.renderer != $diorama.renderer) | "the drivers differ"),
        (select($ours | passes_gate | not) | "fails the gate"),
        (select($between | agrees($diorama.particles > 0) | not) | "unlike the peer's")] };

def fixed($places):
  (. * pow(10; $places) | round | tostring) as $digits
  | (("0" * ($places + 1 - ($digits | length))) + $digits)
  | .[:-$places] + "." + .[-$places:];
def times: fixed(2) + "×";
def percent: "\(100 * . | round)%";
def decibels: "\(.full | fixed(1)), \(.shrunk | fixed(1))";
def row: "| " + join(" | ") + " |";
def heading: row, (["---"] + [.[1:][] | "---:"] | row);

def ratio($key): .peer[$key] / .diorama[$key];
def mean_ratio($key): map(ratio($key) | log) | add / length | exp;
def both($key; show): "\(.peer[$key] | show) / \(.diorama[$key] | show)", (ratio($key) | times);
def mean_row($title):
  [$title, (("frame", "start", "memory") as $key | "", "**\(mean_ratio($key) | times)**")] | row;

def speed_table($seed; $floor):
  "Seed \($seed), 1280×720, \($floor.renderer). The fill-rate floor is \($floor.frame | fixed(1)) ms.",
  "",
  (["workload", "frame ms, peer / Diorama", "ratio", "start ms", "ratio", "peak MB", "ratio"] | heading),
  (.[] | [.name, both("frame"; fixed(1)), both("start"; round), both("memory"; round)] | row),
  (group_by(.set) | select(length > 1)[] | mean_row("geometric mean, `\(.[0].set)`")),
  mean_row("geometric mean"),
  "",
  (["workload", "frame / floor", "CPU share", "Diorama's gate, dB", "the peer's gate, dB",
    "between them, dB", "picture"] | heading),
  (.[] | [.name, (.diorama.frame / $floor.frame | times), (.diorama | .cpu / .frame | percent),
          (.ours | decibels), (.theirs | decibels),
          (if .diorama.particles > 0 then "–" else .between.shrunk | fixed(1) end),
          (if .faults == [] then "ok" else "**\(.faults | join(", "))**" end)] | row);

def scale_table($seed):
  INDEX(.name) as $run
  | "Seed \($seed), 1280×720, \(.[0].renderer).",
    "",
    (["workload", "objects", "lights", "sparks", "frame ms", "CPU ms", "start ms", "peak MB"] | heading),
    (.[] | [.name, .objects, .lights, .particles, (.frame | fixed(1)), (.cpu | fixed(2)),
            (.start | round), (.memory | round)] | map(tostring) | row),
    "",
    (["measure", "target", "result"] | heading),
    ( ["frame time of a million objects, against 100,000", "at most 1.20×",
       ($run.still_1m.frame / $run.still_100k.frame | times)],
      ["peak bytes for each further object", "under 200",
       ([$run.still_100k, $run.still_1m]
        | (.[1].memory - .[0].memory) * 1048576 / (.[1].objects - .[0].objects) | round | tostring)],
      ["CPU ms with 20,000 sparks, and with 2 million", "no growth",
       "\($run.sparks_20k.cpu | fixed(2)), \($run.sparks_2m.cpu | fixed(2))"],
      ["largest CPU share of a frame", "under 20%", (map(.cpu / .frame) | max | percent)],
      ["peak MB with a terrain of 8193² samples", "under 1024",
       ($run.terrain_8193.memory | round | tostring)]
      | row);
