// Checks regions, and the questions put to them.
#include "support/check.h"

// Whether the probe is a circle that is within rounding of just touching the region.
static bool radius_explains(const comparison *c, const ref_region *right, sl_shape probe,
                            bool met) {
  if (probe.kind != SL_CIRCLE) return false;
  double pad = scene_tolerance(c->walls, right->eye) +
               POINT_TOLERANCE * (probe.radius + fabs(probe.held[0].x) + fabs(probe.held[0].y));
  probe.radius = fmax(probe.radius + (met ? pad : -pad), 0);
  return ref_region_overlaps(right, &probe) == met;
}

// Whether the region was left empty for being no larger than the error of its points.
static bool is_lost_speck(const comparison *c, const ref_region *right, const sl_region *region) {
  double reach = 0;
  for (const ref_wedge *w = right->wedges; w < right->wedges + right->count; w++)
    reach = fmax(reach, fmax(hypot(w->far.from.x, w->far.from.y), hypot(w->far.to.x, w->far.to.y)));
  return !sl_region_count(region) &&
         fabs(right->area) <= reach * scene_tolerance(c->walls, right->eye);
}

static bool check_probes(comparison *c, const query *q, const ref_region *right, const bool *meets,
                         const sl_region *region) {
  for (size_t i = 0; i < q->count; i++, c->answers++) {
    sl_shape probe = figure_shape(&q->probes[i]);
    bool answer = q->kind == QUERY_CONTAINS ? sl_region_contains(region, probe.held[0])
                                            : sl_region_overlaps(region, &probe);
    if (answer != meets[i] &&
        !excuse(c, radius_explains(c, right, probe, answer) || is_lost_speck(c, right, region)))
      return mismatch(c, "the region should %s probe %zu", meets[i] ? "meet" : "not meet", i);
  }
  return true;
}

bool check_region_query(comparison *c, const query *q) {
  sl_eye eye = query_eye(q);
  ref_region right = ref_visibility(c->walls, q->filter, &eye);
  bool meets[QUERY_PROBES];
  for (size_t i = 0; i < q->count; i++) {
    sl_shape probe = figure_shape(&q->probes[i]);
    meets[i] = ref_region_overlaps(&right, &probe);
  }
  sl_region *region = sl_region_create(NULL);
  for (c->replica = 0; c->replica < c->replica_count; c->replica++) {
    const replica *r = &c->replicas[c->replica];
    sl_filter filter = replica_filter(r, q->filter);
    sl_status status = sl_visibility(r->scene, &eye, &filter, region);
    bool passed = false;
    if (status) mismatch(c, "sl_visibility fails: %s", sl_status_text(status));
    else if (q->kind == QUERY_REGION) passed = check_outline(c, q, &right, region);
    else passed = check_probes(c, q, &right, meets, region);
    if (!passed) break;
  }
  sl_region_destroy(region);
  ref_region_free(&right);
  return c->replica == c->replica_count;
}
