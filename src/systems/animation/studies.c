#include "systems/animation/studies.h"

#include "assets/shelf.h"

enum { MOST_STUDIES = 1 << 14 };
typedef enum subject { ANATOMY = 1, COURSE, FITTING } subject;

static void forget(void *made)
{
    sky_index *studies = made;
    for (size_t i = 0; i < studies->capacity; i++)
        free(studies->entries[i].key ? studies->entries[i].value : NULL);
    sky_index_free(studies);
}

static sky_index *studies_of(const sky_project *project)
{
    static const sky_loader locker = {sizeof(sky_index), .free = forget, .trim = forget};
    return project ? sky_shelf_locker(project, &locker) : NULL;
}

/* A serial counts a project's loadings, and a clip's place is as far below a billion. */
static uint64_t key_of(subject what, int variant, const sky_skeleton *skeleton, uint64_t other)
{
    return skeleton->serial << 34 | other << 4 | (uint64_t)variant << 2 | what;
}

/* Takes the study, which may be NULL. */
static const void *keep(sky_index *studies, uint64_t key, void *study)
{
    if (study && sky_index_put(studies, key, study))
        return study;
    free(study);
    return NULL;
}

const sky_anatomy *sky_study_anatomy(const sky_project *project, const sky_skeleton *skeleton)
{
    sky_index *studies = studies_of(project);
    const uint64_t key = key_of(ANATOMY, 0, skeleton, 0);
    sky_anatomy *anatomy = studies ? sky_index_get(studies, key) : NULL;
    if (anatomy || !studies)
        return anatomy;
    if ((anatomy = malloc(sizeof *anatomy)))
        *anatomy = sky_anatomy_of(skeleton);
    return keep(studies, key, anatomy);
}

const sky_course *sky_study_course(const sky_project *project, const sky_clip_library *library,
                                   const sky_bone_clip *clip)
{
    sky_index *studies = studies_of(project);
    const uint64_t key = key_of(COURSE, 0, &library->skeleton, (uint64_t)(clip - library->clips));
    sky_course *course = studies ? sky_index_get(studies, key) : NULL;
    if (course || !studies)
        return course;
    const sky_anatomy *anatomy = sky_study_anatomy(project, &library->skeleton);
    if (anatomy && (course = malloc(sizeof *course)))
        *course = sky_course_of(&library->skeleton, anatomy, clip);
    return keep(studies, key, course);
}

const sky_fitting *sky_study_fitting(const sky_project *project, sky_physique source, sky_physique target,
                                     sky_retarget_mode mode)
{
    sky_index *studies = studies_of(project);
    const uint64_t key = key_of(FITTING, (int)mode, source.skeleton, target.skeleton->serial);
    const sky_fitting *known = studies ? sky_index_get(studies, key) : NULL;
    return known || !studies ? known : keep(studies, key, sky_fitting_create(source, target, mode));
}

void sky_studies_tidy(const sky_project *project)
{
    sky_index *studies = studies_of(project);
    if (studies && studies->count > MOST_STUDIES)
        forget(studies);
}
