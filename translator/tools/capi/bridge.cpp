#include <esslc/bridge.h>
#include <esslc/esslc.h>

const esslc_bridge* esslc_get_bridge() {
  return reinterpret_cast<const esslc_bridge*>(esslc::bridge());
}
