from kb_builder.workspace.folder import Folder


class Operating(Folder):
    pass
