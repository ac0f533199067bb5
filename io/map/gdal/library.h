// GDAL, loaded when a file first needs it, and the little of the world that it is shown.
#ifndef JOUNCE_IO_GDAL_LIBRARY_H
#define JOUNCE_IO_GDAL_LIBRARY_H

#include "map/formats.h"

#include <cpl_conv.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

// clang-format off
#define GDAL_FUNCTIONS(X) \
    X(CPLPopErrorHandler) X(CPLPushErrorHandlerEx) X(CPLQuietErrorHandler) \
    X(CPLSetThreadLocalConfigOption) \
    X(GDALClose) X(GDALDataTypeIsComplex) X(GDALFlushRasterCache) X(GDALGetBlockSize) X(GDALGetColorEntryAsRGB) \
    X(GDALGetGeoTransform) X(GDALGetMaskBand) X(GDALGetMaskFlags) X(GDALGetMetadataItem) X(GDALGetRasterBand) \
    X(GDALGetRasterColorTable) X(GDALGetRasterCount) X(GDALGetRasterDataType) X(GDALGetRasterOffset) \
    X(GDALGetRasterScale) X(GDALGetRasterUnitType) X(GDALGetRasterXSize) X(GDALGetRasterYSize) X(GDALGetSpatialRef) \
    X(GDALOpenEx) X(GDALRasterIO) \
    X(GDALRegister_AAIGrid) X(GDALRegister_BMP) X(GDALRegister_GTiff) X(GDALRegister_JPEG) X(GDALRegister_TGA) \
    X(GDALRegister_USGSDEM) \
    X(OCTDestroyCoordinateTransformation) X(OCTNewCoordinateTransformation) X(OCTTransform) \
    X(OSRCloneGeogCS) X(OSRGetAngularUnits) X(OSRGetInvFlattening) X(OSRGetLinearUnits) X(OSRGetName) \
    X(OSRGetPrimeMeridian) X(OSRGetSemiMajor) X(OSRGetTargetLinearUnits) X(OSRIsGeographic) X(OSRIsProjected) \
    X(OSRIsVertical) X(OSRRelease) X(OSRSetAxisMappingStrategy) X(OSRSetPROJEnableNetwork) \
    X(VSIAllocFilesystemPluginCallbacksStruct) X(VSIFreeFilesystemPluginCallbacksStruct) X(VSIInstallPluginHandler)
// clang-format on

#define GDAL_POINTER(name) __typeof__(name) *name;
typedef struct gdal_library {
    GDAL_FUNCTIONS(GDAL_POINTER)
} gdal_library;

jn_status jn_io_load_gdal(const gdal_library **gdal, const place *at, jn_error *error);

// GDAL never learns a file's name. It reads VIEW_STEM and an extension, in a folder that holds only that file and its
// .prj and world file. So neither a name nor a sidecar can send it anywhere else.
#define VIEW_FOLDER "/vsijounce/"
#define VIEW_STEM "map."
void jn_io_install_view(const gdal_library *gdal);
// Chooses what the folder holds for this thread. NULL empties it.
void jn_io_show_in_view(const char *path, const char *extension);
// How often this thread has read past the end of a file.
size_t jn_io_count_short_reads(void);

// Sets `where` from the dataset's geotransform and coordinate system, if it has them.
jn_status jn_io_read_georeference(const gdal_library *gdal, GDALDatasetH dataset, georeference *where, const place *at,
                                  jn_error *error);
// The metres in a unit of its heights.
jn_status jn_io_read_vertical_unit(const gdal_library *gdal, GDALDatasetH dataset, const map_file *file, double *metres,
                                   jn_error *error);

#endif
