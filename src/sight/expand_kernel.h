// The inner loop of expand.c. It has no wide vectors, but gains from AVX's three-operand
// instructions.

// Takes up to `steps` queued wedges across one triangle each.
SL_INLINE void SL_TARGET(step_wedges)(expansion *work, size_t steps, bool has_range) {
  const sl_link *links = work->mesh->links.items;
  const sl_vec2 *corners = work->mesh->corners.items;
  const sl_vec2 eye = sl_fresh(work->eye);
  const double doubt = work->mesh->doubt;
  sl_stride *head = work->head;
  sl_stride *tail = work->tail;
  sl_wedge *far = work->unused;
  const sl_stride *stop = head + steps;

  for (wedge_in_step coming = load_wedge(head);;) {
    wedge_in_step now = coming;
    bool is_alone = ++head == tail;
    if (SL_LIKELY(!is_alone)) coming = load_wedge(head);
    uint32_t portal = sl_link_portal(now.link);
    if (has_range && is_out_of_range(work, portal)) {
      now.wedge->link = SL_FACE_NONE;
    } else {
      const sl_vec2 *apex = &corners[(uint32_t)now.link];
      sl_vec2 to_apex = sl_sub(*apex, eye);
      double to_first = sl_cross(to_apex, now.first_edge);
      double from_last = sl_cross(now.last_edge, to_apex);
      uint64_t takes_first = (uint64_t)sl_sign_mask(to_first);
      uint64_t takes_last = (uint64_t)sl_sign_mask(from_last);
      if (SL_UNLIKELY(sl_min(fabs(to_first), fabs(from_last)) <= doubt)) {
        unsigned place = place_in_wedge(work, now.wedge, now.next, apex);
        takes_first = 0 - (uint64_t)(place & 1);
        takes_last = 0 - (uint64_t)(place >> 1);
      }
      uint64_t splits = takes_first & takes_last;
      sl_link far_link = links[sl_slot_after(portal)];
      sl_link link = far_link ^ ((far_link ^ links[portal]) & takes_first);
      far->direction = to_apex;
      far->next = now.next;
      far->link = far_link;
      far->corner = apex;
      now.wedge->link = link;
      now.wedge->next =
          (sl_wedge *)((char *)now.next + (((char *)far - (char *)now.next) & (ptrdiff_t)splits));
      *tail = (sl_stride){link, now.wedge};
      tail += link >> 63;
      *tail = (sl_stride){far_link, far};
      tail += (far_link & splits) >> 63;
      far = (sl_wedge *)((char *)far + (sizeof *far & splits));
    }
    if (SL_UNLIKELY(head == stop)) break;
    if (SL_UNLIKELY(is_alone)) {
      if (head == tail) break;
      coming = load_wedge(head);
    }
  }
  work->head = head;
  work->tail = tail;
  work->unused = far;
}

static void SL_TARGET(take_steps)(expansion *work, size_t steps) {
  if (work->range_squared < HUGE_VAL) SL_TARGET(step_wedges)(work, steps, true);
  else SL_TARGET(step_wedges)(work, steps, false);
}
