/* Separate compilation: linking the device code of relocatable objects. */
#ifndef CC_NVCC_HIP_DEVICE_LINK_H
#define CC_NVCC_HIP_DEVICE_LINK_H

#include "../words.h"

/* Of these objects and archives, the objects whose device code is yet to be linked. Members of
 * archives are copied out. None, if one of the files came from cc_link_devices(). */
cc_list cc_relocatable_objects(cc_list files);

/* Writes `output`, an object with the device code of `objects` and nothing else, as nvcc -dlink
 * does. Any linker can then link it with them. */
void cc_link_devices(cc_list clang, cc_list objects, const char *output);

#endif
