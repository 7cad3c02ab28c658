#include "tuning.h"

#include <stdlib.h>

static const cc_tuning tunings[] = {
#include "tuning/all.inc"
};

const cc_tuning *cc_tuning_for(int architecture) {
  const cc_tuning *nearest = tunings;
  for (size_t i = 1; i < sizeof tunings / sizeof *tunings; i++) {
    if (abs(tunings[i].architecture - architecture) < abs(nearest->architecture - architecture)) {
      nearest = &tunings[i];
    }
  }
  return nearest;
}
